#!/usr/bin/env bash
# Heap dumps, read with VisualVM's library.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/common.sh"

# runs_out VM... fills its heap.
runs_out() {
    if timeout 120 "$@" -Xmx24m -XX:+HeapDumpOnOutOfMemoryError Hoarder >log 2>&1; then fail 'it had room'; fi
    says 'OutOfMemoryError: Java heap space'
}

test_a_dump_at_an_error_reads_like_the_stock_one() {
    mkdir dumps
    runs_out "${STOCK[@]}" -Xint -XX:HeapDumpPath=stock.hprof
    runs_out "${OURS[@]}" -XX:HeapDumpPath=dumps
    matches '^Heap dump file created \[[0-9]+ bytes'
    dump=$(compgen -G 'dumps/java_pid*.hprof')
    [[ $(stat -c %a "$dump") == 600 ]]
    client DumpReader stock.hprof Hoarder >expected
    client DumpReader "$dump" Hoarder >log
    diff expected log
    says 'rooted through 1234, ratio 2.5'
    says 'holds long[][] under java.lang.OutOfMemoryError'
}

test_a_dump_may_be_gzipped_and_replaces_no_file() {
    runs_out "${OURS[@]}" -XX:HeapDumpGzipLevel=1 -XX:HeapDumpPath=a.gz
    cp a.gz before
    runs_out "${OURS[@]}" -XX:HeapDumpPath=a.gz
    says 'Unable to create a.gz: File exists'
    cmp a.gz before
    gzip -dc a.gz >a.hprof
    client DumpReader a.hprof Hoarder >log
    says 'nodes 1234'
}

test_a_program_dumps_its_own_heap_through_the_bean() {
    "${OURS[@]}" Hoarder a.hprof
    client DumpReader a.hprof Hoarder >log
    says 'nodes 1234'
    if "${OURS[@]}" Hoarder a.hprof 2>log; then fail 'it replaced the file'; fi
    says 'java.io.IOException: File exists'
}

test_run_and_replay_dump_the_heap_at_a_direct_memory_error() {
    case_of direct 'for (var all = new java.util.ArrayList<>(); ; ) all.add(java.nio.ByteBuffer.allocateDirect(65536));' \
        'limits: {direct: 1m}' 'expect: {error: OutOfMemoryError, region: direct}' >a.yaml
    exits 0 run a.yaml --heap-dump
    [[ $(stat -c %a spillway-out/cases/*.files/heap.hprof) == 600 ]]
    token=$(jq -r '.cases[0].replay' spillway-out/results.json)
    exits 0 replay "$token" --heap-dump again.hprof.gz
    [[ $(gzip -dc again.hprof.gz | wc -c) == $(stat -c %s spillway-out/cases/*.files/heap.hprof) ]]
    exits 2 replay "$token" --heap-dump again.hprof.gz
    says 'File exists'
    exits 0 explain again.hprof.gz
    says DirectByteBuffer
}

run_tests "$@"
