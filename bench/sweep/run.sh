#!/usr/bin/env bash
# The time of one isolated sweep point, from the whole command, beside Byteman.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

javac -g -d . "$here/Ledger.java"
# per_point JOBS [PREFIX]...
per_point() {
    local total
    total=$(best_ms 3 "${@:2}" spillway sweep --cp . Ledger --region heap --all -j "$1")
    calculate "$total / $(jq '.cases[0].sweep.tried' spillway-out/results.json)"
}
byteman=(java "-javaagent:/usr/share/java/byteman.jar=script:$here/fail.btm" -cp . Ledger)
one_core=(taskset --cpu-list "$(taskset --cpu-list --pid $$ | grep -o '[0-9]*$')")

compare 'a point, both held to one core' ms "$(per_point 1 "${one_core[@]}")" 'Byteman, a JVM each' \
    "$(best_ms 5 "${one_core[@]}" "${byteman[@]}" 1000 1000)"
ours=$(per_point 1)
compare 'a point, one job' ms "$ours" 'Byteman, a JVM each' "$(best_ms 5 "${byteman[@]}" 1000 1000)"
compare 'a point, one job' ms "$ours" 'Byteman, no isolation' "$("${byteman[@]}" 1 2000)"
compare "a point, $(nproc) jobs" ms "$(per_point "$(nproc)")" 'one job' "$ours"
