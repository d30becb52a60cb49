#!/usr/bin/env bash
# Runs each broken program in programs/ on stock java, and checks what `spillway explain` says of its dump.
# shellcheck source=tests/explain/expectations.sh
source "$(dirname "$0")/expectations.sh"

classes=$BUILD/tests/explain/classes

# dump PROGRAM [FLAG]... leaves dump.hprof.
dump() {
    local flags
    read -ra flags <<<"$(flags_of "$programs/$1.java")"
    [[ ${flags[*]} == *-XX:+Use*GC* ]] || flags+=(-XX:+UseSerialGC)
    rm -f dump.hprof
    timeout -s KILL 120 "$JDK/bin/java" -Xmx32m "${flags[@]}" "${@:2}" -XX:+HeapDumpOnOutOfMemoryError \
        -XX:HeapDumpPath=dump.hprof -XX:+ExitOnOutOfMemoryError -cp "$classes:$libraries" "$1" >log 2>&1 || true
    [[ -s dump.hprof ]] || fail "$1 wrote no dump"
}

test_the_first_suspect_is_the_true_cause() {
    local source program
    for source in "$programs"/*.java; do
        program=$(basename "$source" .java)
        [[ $program != Dump ]] || continue
        dump "$program"
        exits 0 explain dump.hprof
        says_what_is_expected_of "$source"
    done
}

test_a_dump_that_hotspot_gzipped_reads_the_same_unless_it_is_cut() {
    dump Shop -XX:HeapDumpGzipLevel=1
    exits 0 explain dump.hprof
    says_what_is_expected_of "$programs/Shop.java"
    head -c 200000 dump.hprof >cut.hprof.gz
    exits 2 explain cut.hprof.gz
    says "cut.hprof.gz: the dump is truncated"
}

test_sizes_follow_the_layout_of_the_jvm_that_dumped() {
    dump Chain -XX:-UseCompressedOops -XX:-UseCompressedClassPointers
    exits 0 explain dump.hprof
    grep -qE 'heap: +(2[89]|3[01])[.0-9]* MiB live' log || fail "a full heap of 32 MiB should be nearly all live"
}

test_facts_from_the_command_line_are_used() {
    dump Decoder
    exits 0 explain dump.hprof --region HEAP --limit 32m --request 1g
    says "one oversized request for 1 GiB"
    says "limit 32 MiB"
    exits 2 explain dump.hprof --region stack
}

test_what_is_no_dump_is_refused_with_the_cause() {
    exits 2 explain missing.hprof
    says "missing.hprof: No such file"
    exits 2 explain "$programs/Shop.java"
    says "not an HPROF heap dump"
    exits 2 explain .
    says "Is a directory"
}

"$JDK/bin/javac" -g -cp "$libraries" -d "$classes" "$programs"/*.java
run_tests "$@"
