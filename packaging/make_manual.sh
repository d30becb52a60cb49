#!/usr/bin/env bash
# Writes the manual page: spillway.1.in, with each command's --help in place of @COMMANDS@.
# Usage: make_manual.sh SPILLWAY OUTPUT
set -euo pipefail
spillway=$1

help_as_roff() {
    sed -E -e 's/\\/\\e/g; s/-/\\-/g; s/~/\\(ti/g' -e "s/'/\\\\(aq/g" -e 's/\x60([^\x60]*)\x60/\\fB\1\\fR/g' -e '
        s/^Usage: /.SS /
        /^(Options:)?$/d
        /^  \\-h, /d
        /^Examples:/,$ { s/^Examples:/.PP\n&\n.EX/; $ s/$/\n.EE/; b }
        s/^  ((\\-., )?\\-\\-[^ ]+( [^ ]+)?) +(.*)/.TP\n.B \1\n\4/'
}

# `java` hands --help to the VM, so the template describes it.
for command in $("$spillway" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' | grep -vx java); do
    "$spillway" "$command" --help | help_as_roff
done | sed -e '/^@COMMANDS@$/{r /dev/stdin' -e 'd}' "$(dirname "$0")/spillway.1.in" >"$2"
