# shellcheck shell=bash
# A broken program names its JVM flags in a `// flags:` line, and the texts to find, in order, in `// expect:` lines.
# shellcheck source=tests/harness/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../harness/common.sh"

programs=$ROOT/tests/explain/programs
libraries=/usr/share/java/guava.jar:/usr/share/java/commons-io.jar:/usr/share/java/h2.jar:/usr/share/java/rhino.jar
libraries+=:/usr/share/java/gson.jar
export programs libraries

flags_of() {
    sed -n 's|^// flags: ||p' "$1"
}

# says_what_is_expected_of SOURCE [PATTERN] checks ./log for the texts that match the pattern.
says_what_is_expected_of() {
    local rest text
    rest=$(<log)
    while IFS= read -r text; do
        [[ $rest == *"$text"* ]] || fail "$1: it did not say: $text"
        rest=${rest#*"$text"}
    done < <(sed -n 's|^// expect: ||p' "$1" | grep -E "${2-.}")
}
