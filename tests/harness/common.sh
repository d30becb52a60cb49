# shellcheck shell=bash
# What the end-to-end tests share. CTest sets BUILD, JDK and VM.
# A test is a function whose name starts with `test_`. It runs in an empty folder, and fails with its first command that does.
set -euo pipefail

HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
ROOT=$(cd "$HERE/../.." && pwd)
SPILLWAY=$BUILD/bin/spillway-sanitized
export HERE ROOT SPILLWAY_CACHE=$BUILD/tests/harness/cache
# The harness keeps its pools until it exits. The statuses must not look like its own.
export ASAN_OPTIONS=detect_leaks=0:exitcode=99 UBSAN_OPTIONS=exitcode=99
unset GITHUB_ACTIONS

fail() {
    echo "$*" >&2
    [[ ! -f log ]] || tail -n 60 log >&2
    return 1
}

# exits STATUS ARGUMENT... runs spillway, with its output in ./log.
exits() {
    local status=0
    "$SPILLWAY" "${@:2}" >log 2>&1 || status=$?
    ((status == $1)) || fail "spillway ${*:2}: exit status $status, not $1"
}

says() {
    grep -qF -- "$1" log || fail "it did not say: $1"
}

# holds JQ-FILTER [FOLDER] checks results.json.
holds() {
    jq -e "$1" "${2:-spillway-out}/results.json" >/dev/null || fail "results.json does not satisfy: $1"
}

# case_of NAME STATEMENTS [KEY]... prints a file with one case, whose main method holds the statements.
case_of() {
    printf 'cases:\n  - name: %s\n    program:\n      java: |\n        public class Main {\n' "$1"
    printf '            public static void main(String[] args) throws Exception { %s }\n        }\n' "$2"
    (($# < 3)) || printf '    %s\n' "${@:3}"
}

# wrapper FILE LINE... writes an executable script in which $java is the real launcher.
wrapper() {
    printf '#!/usr/bin/env bash\njava=%q\n' "$JDK/bin/java" >"$1"
    printf '%s\n' "${@:2}" >>"$1"
    chmod +x "$1"
}

# Runs the tests whose names match the first argument, if there is one.
run_tests() {
    local name status failures=0
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    chmod 755 "$scratch"
    set +e
    for name in $(compgen -A function "test_${1-}"); do
        mkdir -p "$scratch/$name" "$scratch/$name.tmp"
        (
            set -e
            cd "$scratch/$name"
            TMPDIR=$scratch/$name.tmp "$name"
        )
        status=$?
        name=${name#test_}
        if ((status == 0)); then echo "ok      ${name//_/ }"; else echo "FAILED  ${name//_/ }"; fi
        failures=$((failures + (status != 0)))
    done
    [[ -n ${name-} ]] && ((failures == 0))
}
