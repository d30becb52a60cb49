#!/usr/bin/env bash
# Has each format's own reader parse the reports of results that are full of hostile text.
# Runs in the folder that write_samples filled.
set -euo pipefail
here=$(dirname "$0")

expect() { # what, wanted, got
    [[ $3 == *"$2"* ]] && return
    printf '%s: expected to find\n%s\nin\n%s\n' "$1" "$2" "$3" >&2
    exit 1
}

xmllint --noout --schema "$here/junit.xsd" {hostile,incomplete,large}/junit.xml
expect "JUnit's totals match its elements" true "$(xmllint --xpath '/testsuite/@tests = count(//testcase) and
    /testsuite/@failures = count(//failure) and /testsuite/@errors = count(//error) and
    /testsuite/@skipped = count(//skipped)' incomplete/junit.xml)"
expect "JUnit keeps output as text" '</script><img src=x' "$(xmllint --xpath 'string(//system-out)' hostile/junit.xml)"

tap=$(prove --exec cat hostile/results.tap 2>&1 || true)
expect "TAP counts" 'Tests: 6 Failed: 3)' "$tap"
expect "TAP skips" 'less 1 skipped subtest' "$tap"
[[ $tap != *"Parse errors"* && $tap != *Bailout* ]]
expect "TAP of an incomplete run" 'Further testing stopped' "$(prove --exec cat incomplete/results.tap 2>&1 || true)"

page=$(cmark-gfm --unsafe -e table -e autolink hostile/summary.md)
expect "Markdown renders only our own markup" '[code h2 h3 p pre strong table tbody td th thead tr]' \
    "[$(grep -o '<[a-z][a-z0-9]*' <<<"$page" | tr -d '<' | LC_ALL=C sort -u | paste -sd ' ')]"
expect "Markdown's table keeps its shape" '[18]' "[$(grep -c '<td>' <<<"$page")]"

expect "genhtml finds the inline source" '(2 of 3 lines)' "$(genhtml -o genhtml hostile/coverage.info 2>&1)"
expect "genhtml reads fault coverage" '(1 of 2 lines)' "$(genhtml -o genhtml hostile/fault-coverage.info 2>&1)"
