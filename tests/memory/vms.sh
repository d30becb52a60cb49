# shellcheck shell=bash
# Sourced by each test, whose arguments are: JDK VM-FOLDER CLASSES. It runs in a scratch folder.
set -euo pipefail
jdk=$1 vm=$2 classes=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
ulimit -c 0

stock() { timeout -s KILL 300 "$jdk/bin/java" -XX:+UseSerialGC -XX:-UsePerfData -cp "$classes" "$@"; }
ours() { timeout -s KILL 300 "$jdk/bin/java" "-XXaltjvm=$vm" -XX:+UseSerialGC -XX:-UsePerfData -cp "$classes" "$@"; }

# Both streams and then the exit status, of a command that may fail.
outcome() {
    local status=0
    "$@" 2>&1 || status=$?
    echo "exit $status"
}

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# expect_equal WHAT EXPECTED OBSERVED
expect_equal() { [[ $2 == "$3" ]] || fail "$1" "--- expected" "$2" "--- observed" "$3"; }
# expect_match WHAT PATTERN OBSERVED
expect_match() { [[ $3 =~ $2 ]] || fail "$1" "--- expected a match of" "$2" "--- observed" "$3"; }
