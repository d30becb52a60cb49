#!/usr/bin/env bash
# Whichever file cannot be written, Spillway says so and exits with 3. A limit on file size plays the full disk.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/common.sh"

# full_at KIB ARGUMENT... runs spillway where no file can grow past KIB. Its log goes through a pipe, which can.
full_at() {
    local status=0
    (ulimit -f "$1" && exec "$SPILLWAY" "${@:2}") 2>&1 | cat >log || status=$?
    ((status == 3)) || fail "spillway ${*:2}: exit status $status at $1 KiB"
    says 'cannot write'
}

test_a_run_stops_where_its_output_its_events_or_its_counters_do_not_fit() {
    case_of a 'System.out.print(new char[1 << 20]);' >a.yaml
    exits 0 check a.yaml
    full_at 512 run a.yaml
    case_of a 'throw new OutOfMemoryError(new String(new char[4096]));' 'known-failure: it throws' >a.yaml
    exits 0 run a.yaml --out part
    full_at 2 run a.yaml
    says events.jsonl
    full_at 0 run a.yaml --coverage
    full_at 2 replay "$(jq -r '.cases[0].replay' part/results.json)" --out part
    full_at 2 merge part
}

test_a_case_does_not_take_the_blame_for_a_full_disk() {
    case_of a 'java.nio.file.Files.write(java.nio.file.Paths.get("file"), new byte[1 << 16]);' >a.yaml
    exits 0 run a.yaml
    full_at 60 run a.yaml
    holds '.incomplete and .cases == []'
}

test_a_heap_dump_that_does_not_fit_is_not_taken_for_no_error() {
    case_of a 'System.out.print(new long[1 << 30]);' 'limits: {heap: 8m}' 'expect: {error: OutOfMemoryError}' >a.yaml
    export SPILLWAY_CACHE=$PWD/cache
    exits 0 check a.yaml
    full_at 256 run a.yaml --heap-dump
    full_at 256 explain -- -Xmx8m -cp cache/classes/*/classes Main
    (ulimit -f 256 && exits 0 run a.yaml --explain)
    says 'no diagnosis'
}

test_a_full_standard_output_is_an_error_and_a_closed_pipe_is_not() {
    case_of a '' >a.yaml
    status=0
    "$SPILLWAY" run a.yaml >/dev/full 2>log || status=$?
    ((status == 3)) || fail "exit status $status"
    says 'cannot write the standard output'
    holds '.cases[0].status == "passed"'
    "$SPILLWAY" run a.yaml | true
}

run_tests "$@"
