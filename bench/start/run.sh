#!/usr/bin/env bash
# Cold start and peak resident memory of hello world.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

javac -d . "$here/Hello.java"
ours=$(best_ms 30 spillway java Hello)
compare 'spillway java Hello' ms "$ours" java "$(best_ms 30 java Hello)"
compare 'spillway java Hello' ms "$ours" 'java -Xint' "$(best_ms 30 java -Xint Hello)"
compare 'its peak resident memory' KiB "$(peak_kib spillway java Hello)" java "$(peak_kib java Hello)"
