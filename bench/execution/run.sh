#!/usr/bin/env bash
# Whole-process time of each workload, and of javac, beside HotSpot's interpreter and its compilers.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

# measure NAME JAVA-ARGUMENT...
measure() {
    local interpreted compiled ours
    interpreted=$(best_ms 1 java -Xint -XX:+UseSerialGC "${@:2}")
    compiled=$(best_ms 3 java "${@:2}")
    mv output expected
    ours=$(best_ms 3 spillway java "${@:2}")
    cmp expected output >&2
    echo "$1 $ours $interpreted $compiled"
}

javac -d . "$here/Workloads.java"
{
    grep -oP 'public static long \K\w+' "$here/Workloads.java" | while read -r name; do measure "$name" Workloads "$name"; done
    measure javac -m jdk.compiler/com.sun.tools.javac.Main -d compiled "$here/Workloads.java" "$root"/bench/cases/*.java
} | tabulate 'java -Xint' java
