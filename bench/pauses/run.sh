#!/usr/bin/env bash
# Prints young and full pauses beside those of HotSpot's Serial collector, on the same live data.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"
javac -d "$scratch" "$here/Pauses.java"

# Eden and a survivor space each hold the largest live set.
pauses() { timeout -s KILL 300 java -XX:+UseSerialGC -Xms400m -Xmx400m -Xmn200m -XX:SurvivorRatio=2 -cp "$scratch" "$@"; }

printf '%-5s %8s   %-28s %s\n' shape objects 'young ms (ours, HotSpot)' 'full ms (ours, HotSpot)'
for count in 1000 100000 1000000; do
    for shape in tree map list; do
        echo "$shape $count $(pauses "-XXaltjvm=$root/build/lib/spillway" Pauses $shape $count) $(pauses Pauses $shape $count)"
    done
done | awk '{ printf "%-5s %8d   %7.2f %7.2f %5.2fx       %7.2f %7.2f %5.2fx\n", $1, $2, $3, $5, $3 / $5, $4, $6, $4 / $6 }'
