# shellcheck shell=bash
# What the benchmarks share. Sourcing it moves to an empty folder, which is removed at the end.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
JAVA_HOME=$(sed -n 's/^SPILLWAY_JDK:PATH=//p' "$root/build/CMakeCache.txt")
scratch=$(mktemp -d)
export JAVA_HOME PATH=$root/build/bin:$JAVA_HOME/bin:$PATH SPILLWAY_CACHE=$scratch/cache LC_ALL=C.UTF-8
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# best_ms RUNS COMMAND... prints the least wall time of the runs. The last run's output is left in ./output.
best_ms() {
    local runs=$1 best='' start took
    while ((runs--)); do
        start=${EPOCHREALTIME/./}
        "${@:2}" >output 2>errors || { cat output errors >&2 && echo "failed: ${*:2}" >&2 && return 1; }
        took=$((${EPOCHREALTIME/./} - start))
        [[ -n $best ]] && ((best <= took)) || best=$took
    done
    calculate "$best / 1000"
}

calculate() { awk "BEGIN { printf \"%.3f\", $1 }"; }

peak_kib() { /usr/bin/time -f %M -o peak "$@" >/dev/null 2>&1 && cat peak; }

# compare WHAT UNIT OURS PEER-NAME PEERS prints both figures, and the peer's over ours.
compare() { printf '%-44s %9.2f %-3s | %-24s %9.2f | %8.2fx\n' "$1" "$3" "$2" "$4" "$5" "$(calculate "$5 / $3")"; }

# tabulate PEER PEER reads rows of a name and three times, ours first, and adds the ratios and their geometric means.
tabulate() {
    awk -v first="$1" -v second="$2" 'BEGIN { printf "%-14s %8s %14s %9s %14s\n", "ms", "ours", first, "", second }
        { printf "%-14s %8d %14d %8.2fx %14d %8.2fx\n", $1, $2, $3, $3 / $2, $4, $4 / $2; a += log($3 / $2); b += log($4 / $2) }
        END { printf "%-23s %23.2fx %23.2fx\n", "geometric mean", exp(a / NR), exp(b / NR) }'
}
