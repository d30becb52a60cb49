#!/bin/bash
# Usage: scenarios.sh JDK VM-FOLDER CLASSES SCENARIO
# What our VM's threads do that has no counterpart on the stock VM.
set -euo pipefail
jdk=$1 vm=$2 classes=$3 scenario=$4
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
mkdir "$folder/work"
cd "$folder/work"
ulimit -c 0

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

ours() { timeout --kill-after=5 60 "$jdk/bin/java" "-XXaltjvm=$vm" -Xmx64m -cp "$classes" "-Djava.library.path=$classes" "$@"; }

# extreme NAME STATUS TEXT...
extreme() {
    local name=$1 expected=$2 status=0 text
    shift 2
    ours Extremes "$name" >../output 2>&1 || status=$?
    cat ../output
    ((status == expected)) || fail "exit status $status, not $expected"
    for text; do grep -qF -- "$text" ../output || fail "no \`$text\` in the output"; done
}

a_race_ends_the_same_way_100_times_under_load() {
    local lanes=() lane
    for lane in 1 2 3 4; do
        for _ in $(seq 25); do ours -XX:SpillwaySeed=7 Seeded race; done >"../lane$lane" &
        lanes+=($!)
    done
    for lane in "${lanes[@]}"; do wait "$lane"; done
    [[ $(cat ../lane? | uniq -c) =~ ^\ *100\ order\ [a-d]{1200}$ ]] || fail "the 100 runs differ"
}

other_seeds_give_other_orders() {
    local orders
    orders=$(for seed in 1 2 3 4 5 6; do ours "-XX:SpillwaySeed=$seed" Seeded race; done | sort -u | wc -l)
    ((orders >= 5)) || fail "6 seeds gave $orders orders"
}

compiling_changes_no_order_and_no_depth() {
    local threshold
    for threshold in 0 3 250; do
        for what in race depth; do ours -XX:SpillwaySeed=5 "-XX:SpillwayCompileThreshold=$threshold" Seeded "$what"; done >"../$threshold"
        diff ../0 "../$threshold" || fail "a threshold of $threshold changes the run"
    done
    grep -q '^depth [1-9]' ../0 || fail "no depth was reached"
}

a_seed_fixes_clocks_hashes_collections_and_randomness() {
    local line
    ours -XX:SpillwaySeed=1 Seeded >../first
    ours -XX:SpillwaySeed=1 Seeded | diff ../first - || fail "one seed gave two outputs"
    ours -XX:SpillwaySeed=2 Seeded >../other
    for line in 'slept 3600' 'folder [a, c, m, q, z]' 'socket 100 bytes, then a timeout'; do
        grep -qxF "$line" ../first || fail "no line \`$line\`"
    done
    for line in nanos hash random local uuid secure; do
        [[ $(grep "^$line " ../first) != "$(grep "^$line " ../other)" ]] || fail "\`$line\` ignores the seed"
    done
}

ten_thousand_threads_run() { extreme many 0 '10000 finished'; }
a_thread_with_no_room_fails_as_on_hotspot() { extreme huge 1 'OutOfMemoryError: unable to create native thread: possibly'; }
recursion_in_c_names_its_java_caller() { extreme recurse 139 'Native stack overflow: C code called by Extremes.recurse'; }
a_crash_reports_its_stack_and_command() { extreme fault 139 'crashed with SIGSEGV' 'at Extremes.main(' 'KiB used of' "'Extremes' 'fault'"; }
sigterm_runs_the_hooks_of_a_spinning_program() { extreme terminate 143 'hook ran'; }

"$scenario"
