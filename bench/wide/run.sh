#!/usr/bin/env bash
# Each job at a tenth of a large size and at that size. Work that is linear takes at most ten times as long.
# It needs 8 GiB of memory and several minutes.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

# scale WHAT SIZE COMMAND... runs the command with each size as its last argument, $runs times. A virtual machine's host
# may take far longer to supply pages for the first time than the work itself does.
scale() {
    local small large
    small=$(best_ms "$runs" "${@:3}" $(($2 / 10)))
    large=$(best_ms "$runs" "${@:3}" "$2")
    printf '%-40s %8d: %9.0f ms | a tenth: %8.0f ms | %5.1fx\n' "$1" "$2" "$large" "$small" "$(calculate "$large / $small")"
}

javac -d . "$here/Wide.java"
runs=2
on_both() {
    scale "$1" "$2" timeout -s KILL 300 spillway java -Xmx7g Wide "$3"
    scale '  on HotSpot Serial' "$2" timeout -s KILL 300 java -XX:+UseSerialGC -Xmx7g Wide "$3"
}
on_both threads 10000 threads
on_both 'classes, each with a loader' 100000 classes
on_both 'interned strings' 5000000 strings
on_both 'MiB of live heap' 4096 mebibytes
sweep() { spillway sweep Wide --region heap --budget 2s --vm "builtin -Dpoints=$1"; }
scale 'sweep: points, with a 2 s budget' 1000000 sweep

# write_cases COUNT DISTINCT: cases of 500 bytes each, among which are so many different programs.
write_cases() {
    awk -v count="$1" -v distinct="$2" 'BEGIN { print "cases:"; for (i = 0; i < count; i++)
        printf "  - name: case %d\n    why: %0350d\n    program: {java: \"class Main { public static void main(String[] a) { int n = %d; } }\"}\n", i, i, i % distinct }' >"cases-$1.yaml"
}
check() { write_cases "$1" 1 && spillway check "cases-$1.yaml"; }
run() { spillway run "cases-$1.yaml" --shard 1/1 --out "out-$1"; }
merge() { spillway merge "out-$1" --out "merged-$1"; }
compile() { write_cases "$1" "$1" && spillway run "cases-$1.yaml"; }
scale 'check: cases, 500 bytes each' 10000 check
scale 'run: cases, with all reports' 10000 run
scale 'merge: cases' 10000 merge
runs=1
scale 'run: programs, cold cache' 500 compile
