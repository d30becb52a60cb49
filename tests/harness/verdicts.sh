#!/usr/bin/env bash
# What passes and what must not, on the VM that CTest names.
# The quoted snippets are for other programs to expand.
# shellcheck disable=SC2016
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/common.sh"

test_each_case_gets_its_status_and_its_reason() {
    exits 1 run "$HERE/cases/verdicts.yaml" --vm "$VM" --max-output 1m
    holds '.cases | length >= 50'
    jq -c '.cases[] | . as $case | select(.status != .tags[0] or (.reasons | join("\n") | contains($case.why // "") | not))
           | {name, status, reasons}' spillway-out/results.json >log
    [[ ! -s log ]] || fail "these got the wrong verdict:"
    [[ -z $(ls -A "$TMPDIR") ]] || fail "temporary files are left"
}

test_the_starter_case_passes_and_is_reported_in_full() {
    exits 0 init
    exits 0 run cases.yaml --vm "$VM"
    holds '.format == 1 and (.cases[0] | .file == "cases.yaml" and .status == "passed" and .reasons == [] and
           .error.class == "java.lang.OutOfMemoryError" and .error.region == "heap" and .error.thread == "main" and
           .error.caught and .error.frames[0] == "Cache.put(Cache.java:7)")'
    xmllint --noout spillway-out/junit.xml
}

test_a_token_replays_its_case_as_it_was_and_changes_nothing() {
    case_of "it's recorded" 'System.out.println("first");' 'expect: {stdout: second}' >a.yaml
    exits 1 run a.yaml --vm "$VM" --out "the out"
    case_of "it's recorded" 'System.out.println("second");' >a.yaml
    cp -r "the out" before
    exits 1 replay "$(jq -r '.cases[0].replay' before/results.json)" --out "the out"
    says 'stdout: "first'
    diff -r before "the out"
    exits 2 replay 000000000000 --out "the out"
    exits 2 replay ../results.json --out "the out"
}

test_the_examples_in_the_docs_pass() {
    sed -n '/^```yaml/,/^```$/{s/^```yaml/---/;/^```/!p}' "$ROOT/docs/case-files.md" >docs.yaml
    exits 0 run docs.yaml --vm "$VM"
    holds '[.cases[] | select(.status == "passed")] | length >= 3'
}

run_tests "$@"
