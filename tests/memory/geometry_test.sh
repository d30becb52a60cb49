#!/bin/bash
# For seeded random flags, pool sizes and the age of promotion are HotSpot's.
# shellcheck source=tests/memory/vms.sh
source "$(dirname "$0")/vms.sh"

RANDOM=${SEED:-4}
compared=0
maybe() { if ((RANDOM % 100 < $1)); then flags+=("$2"); fi; }

for ((round = 0; round < ${ROUNDS:-30}; round++)); do
    heap=$((12000 + RANDOM * 3))
    flags=("-Xmx${heap}k")
    maybe 70 "-Xms$((heap * (RANDOM % 80 + 21) / 100))k"
    maybe 25 "-Xmn$((heap * (RANDOM % 60 + 10) / 100))k"
    maybe 25 "-XX:NewSize=$((heap * (RANDOM % 50 + 10) / 100))k"
    maybe 25 "-XX:MaxNewSize=$((heap * (RANDOM % 60 + 10) / 100))k"
    maybe 25 "-XX:OldSize=$((heap * (RANDOM % 60 + 10) / 100))k"
    maybe 40 "-XX:NewRatio=$((RANDOM % 7 + 1))"
    maybe 50 "-XX:SurvivorRatio=$((RANDOM % 12 + 1))"
    maybe 70 "-XX:MaxTenuringThreshold=$((RANDOM % 17))"
    maybe 20 "-XX:TargetSurvivorRatio=$((RANDOM % 2 * 90))"
    flags+=(-XX:MinHeapFreeRatio=65 -Xlog:disable Geometry) # room in old, so that no full collection adds a move
    expected=$(outcome stock -Xint "${flags[@]}")
    if [[ $expected == *"GC triggered before VM initialization"* ]]; then continue; fi # too small an eden for HotSpot
    expect_equal "${flags[*]}" "$expected" "$(outcome ours "${flags[@]}")"
    compared=$((compared + 1))
done
((compared > round / 2)) || fail "only $compared flag sets could be compared"
