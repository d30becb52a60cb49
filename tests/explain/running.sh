#!/usr/bin/env bash
# Checks `spillway explain -- JAVA-ARGS` on broken programs, and the diagnosis in the reports of cases.
# shellcheck source=tests/explain/expectations.sh
source "$(dirname "$0")/expectations.sh"

running=$ROOT/tests/explain/running
classes=$BUILD/tests/explain/running-classes

explain_program() {
    local flags
    read -ra flags <<<"$(flags_of "$1")"
    exits 0 explain -- -Xmx32m "${flags[@]}" -cp "$classes:$libraries" "$(basename "$1" .java)"
}

test_the_first_suspect_is_the_true_cause() {
    local source
    for source in "$running"/*.java; do
        explain_program "$source"
        says_what_is_expected_of "$source"
    done
}

test_it_names_the_suspect_that_a_dump_from_hotspot_does() {
    local program
    for program in Atlas Decoder Journal Matrix Plugins Prices Sessions Shop Templates WeakKeys; do
        explain_program "$programs/$program.java"
        says_what_is_expected_of "$programs/$program.java" '^(cause|suspect):'
    done
}

test_a_path_does_not_end_in_what_weighs_next_to_nothing() {
    explain_program "$running/Deadlines.java"
    grep -q '^suspect: .*ScheduledFutureTask$' log || fail "the path goes on past the tasks"
}

test_a_program_that_hangs_after_its_error_is_stopped() {
    cat >Hangs.java <<'END'
public class Hangs {
    public static void main(String[] args) throws Exception {
        try { System.out.println(new long[1 << 28].length); } finally { Thread.sleep(100_000); }
    }
}
END
    "$JDK/bin/javac" -g Hangs.java
    exits 0 explain -- java -Xmx16m Hangs
    says "was stopped"
    says "one oversized request for 2.0 GiB"
}

# The sanitizers need more address space than this leaves.
test_threads_that_use_up_the_address_space_are_traced_to_their_site() {
    cat >Sleepers.java <<'END'
public class Sleepers extends Thread {
    public void run() { java.util.concurrent.locks.LockSupport.park(); }
    public static void main(String[] args) {
        try { for (int i = 0; i < 2000; i++) new Sleepers().start(); } finally { Runtime.getRuntime().halt(1); }
    }
}
END
    "$JDK/bin/javac" -g Sleepers.java
    ulimit -v 16000000
    SPILLWAY=$BUILD/bin/spillway exits 0 explain -- -Xmx32m -Xss16m Sleepers
    says "threads are alive, and each has a stack"
    says "suspect:   Sleepers.main(Sleepers.java:4)"
}

test_with_no_error_there_is_nothing_to_explain() {
    exits 0 explain -- -version
    says "No region ran out"
    exits 1 explain -- -cp . Missing
    says "exit status was 1"
    exits 2 explain Shop -Xmx32m
    exits 2 explain Shop more
    says "\`--\`"
}

test_a_failed_case_is_diagnosed_and_one_that_passes_on_request() {
    local leak='for (java.util.List<int[]> kept = new java.util.LinkedList<>();;) kept.add(new int[9000]);'
    case_of leaks "$leak" 'limits: {heap: 8m}' >fails.yaml
    exits 1 run fails.yaml
    says "allocated at Main.main(Main.java:2)"
    holds '.cases[0].diagnosis | startswith("cause:     a leak")'
    case_of leaks "$leak" 'limits: {heap: 8m}' 'expect: {error: OutOfMemoryError}' >passes.yaml
    exits 0 run passes.yaml
    holds '.cases[0].diagnosis == null'
    exits 0 run passes.yaml --explain
    holds '.cases[0].diagnosis | startswith("cause:     a leak")'
}

test_what_spillway_injects_is_never_blamed_on_the_program() {
    exits 0 run "$ROOT/tests/explain/injected.yaml" --explain --vm builtin --vm builtin:jdk6
    holds '[.cases[] | select(.status == "passed").diagnosis] | length == 12 and
           all(startswith("cause:     Spillway") and (contains("suspect:") or contains("Advice") | not))'
}

"$JDK/bin/javac" -g -cp "$libraries" -d "$classes" "$programs"/*.java "$running"/*.java
run_tests "$@"
