#!/usr/bin/env bash
# What coverage, and the agent with no fault armed, add to the workloads that are mostly their own code.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

javac -g -d classes "$root/bench/execution/Workloads.java"
mkdir agent counters
echo '{"main": "Workloads", "faults": [], "in": []}' >agent/plan.json
for name in recursion sieve dispatch allocation mandelbrot hashMap exceptions; do
    time_with() { best_ms 7 spillway java "$@" -cp classes Workloads "$name"; }
    echo "$name $(time_with) $(time_with -XX:SpillwayCountersFolder=counters -XX:SpillwayCountedPath=classes)" \
        "$(time_with "-agentpath:$root/build/lib/spillway/libspillway-agent.so=$PWD/agent")"
done | awk 'BEGIN { printf "%-14s %8s %10s %10s\n", "", "plain ms", "coverage", "agent" }
    { printf "%-14s %8d %9.2fx %9.2fx\n", $1, $2, $3 / $2, $4 / $2; counted += log($3 / $2); watched += log($4 / $2) }
    END { printf "%-23s %9.2fx %9.2fx\n", "geometric mean", exp(counted / NR), exp(watched / NR) }'
