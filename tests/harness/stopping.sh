#!/usr/bin/env bash
# Timeouts, caps and signals leave true reports and no process behind.
# The quoted snippets are for other programs to expand.
# shellcheck disable=SC2016
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/common.sh"

# Its second case starts a child, and a grandchild that leaves the process group, and lists all three in ./pids.
write_cases() {
    cat >a.yaml <<YAML
defaults:
  program:
    java: |
      public class Parent {
          public static void main(String[] args) throws Exception {
              if (args.length > 0) new ProcessBuilder("sh", "-c", args[0]).start().waitFor();
          }
      }
cases:
  - name: quick
  - name: stuck
    timeout: $1
    program:
      args: ['setsid sleep 100 & echo \$PPID \$\$ \$! >"$PWD/pids.new"; mv "$PWD/pids.new" "$PWD/pids"; exec sleep 100']
  - name: last
YAML
}

await() {
    for _ in {1..600}; do
        ! "$@" || return 0
        sleep 0.1
    done
    fail "waited in vain for: $*"
}

is_dead() {
    ! grep -qs '^State:.[^Z]' "/proc/$1/status"
}

nothing_is_left() {
    local started pid
    read -ra started <pids
    for pid in "${started[@]}"; do is_dead "$pid" || fail "process $pid is left"; done
    [[ -z $(ls -A "$TMPDIR") ]] || fail "temporary files are left"
}

start_and_await_stuck_case() {
    write_cases 100s
    rm -f pids
    "$SPILLWAY" run a.yaml --vm "${1-$VM}" -j 1 >log 2>&1 &
    harness=$!
    await test -f pids
}

test_a_timeout_kills_all_that_the_case_started() {
    write_cases 4s
    exits 1 run a.yaml --vm "$VM"
    holds '[.cases[].status] == ["passed", "error", "passed"]'
    nothing_is_left
}

test_a_signal_leaves_incomplete_reports_of_what_finished() {
    for signal in INT TERM; do
        start_and_await_stuck_case
        kill -s "$signal" "$harness"
        status=0
        wait "$harness" || status=$?
        ((status == 128 + $(kill -l "$signal"))) || fail "exit status $status after SIG$signal"
        holds '.incomplete and [.cases[].name] == ["quick"]'
        xmllint --noout spillway-out/junit.xml
        nothing_is_left
    done
}

test_a_killed_jvm_is_an_error_and_the_run_goes_on() {
    start_and_await_stuck_case
    kill -KILL "$(cut -d ' ' -f 1 pids)"
    ! wait "$harness" || fail "it passed"
    holds '[.cases[].status] == ["passed", "error", "passed"] and (.cases[1].reasons[0] | contains("signal 9"))'
    nothing_is_left
}

# While it watches a quiet case, the harness sleeps twenty times a second. That is a clock that no load can outrun.
sleeps() {
    awk '/^voluntary_ctxt_switches/ { print $2 }' "/proc/$harness/status"
}

has_slept() {
    (($(sleeps) >= $1))
}

test_a_killed_harness_takes_every_process_along_and_leaves_a_checkpoint() {
    wrapper without-exec '"$java" "$@"' 'exit $?'
    for vm in "$VM" ./without-exec; do
        start_and_await_stuck_case "$vm"
        await has_slept $(($(sleeps) + 15)) # it has found the grandchild by then
        kill -KILL "$harness"
        for pid in $(<pids); do await is_dead "$pid"; done
        holds '.incomplete and .cases[0].status == "passed"'
    done
}

test_a_signal_to_explain_ends_its_program() {
    echo 'class Idle { public static void main(String[] a) throws Exception {
        System.out.println(ProcessHandle.current().pid()); Thread.sleep(100_000); } }' >Idle.java
    "$JDK/bin/javac" -J-XX:TieredStopAtLevel=1 Idle.java
    for signal in KILL TERM; do
        "$SPILLWAY" explain -- Idle >"$signal.pid" 2>log &
        await test -s "$signal.pid"
        kill -s "$signal" $!
        ! wait $! || fail "it succeeded"
        await is_dead "$(<"$signal.pid")"
    done
    says 'interrupted before any region ran out'
}

test_a_known_failure_does_not_excuse_a_killed_jvm() {
    case_of a 'new ProcessBuilder("sh", "-c", "kill -KILL $PPID").start().waitFor();' 'known-failure: it crashes' >a.yaml
    exits 1 run a.yaml --vm "$VM"
    says 'was killed by someone'
}

test_a_child_that_spillway_did_not_start_is_spared() {
    case_of a '' >a.yaml
    bash -c 'setsid sleep 100 & echo $! >bystander; exec "$@"' - "$SPILLWAY" run a.yaml --vm "$VM" >log
    ! is_dead "$(<bystander)" || fail "it was killed"
    kill "$(<bystander)"
}

test_a_failed_case_keeps_the_files_that_it_left() {
    case_of a 'java.nio.file.Files.write(java.nio.file.Paths.get("clue"), "found".getBytes());' 'expect: {exit: 1}' >a.yaml
    exits 1 run a.yaml --vm "$VM"
    grep -qx found spillway-out/cases/*.files/clue
}

test_a_jvm_that_ignores_its_limit_is_stopped_at_the_cap() {
    wrapper greedy '"$java" "${@/-Xmx16m/-Xmx400m}"'
    case_of a 'for (java.util.List<byte[]> all = new java.util.ArrayList<>();; Thread.sleep(2)) all.add(new byte[1 << 20]);' \
        'limits: {heap: 16m}' 'expect: {error: OutOfMemoryError}' >a.yaml
    exits 1 run a.yaml --vm ./greedy --max-memory 150m
    says 'passed its memory cap of 150 MiB'
}

# The trial of its one point lists itself, the walker and the root in ./pids, and then stays.
start_and_await_stuck_sweep() {
    cat >Stuck.java <<'JAVA'
public class Stuck {
    static Object made;
    public static void setup() { System.loadLibrary("case"); }
    public static void run() { made = new Object(); }
    public static void verify() { if (made == null) stay(); }
    static native void stay();
}
JAVA
    cat >a.yaml <<YAML
cases:
  - name: stuck
    sweep: {class: Stuck, regions: heap}
    known-failure: it must not excuse a killed fork
    program:
      files: Stuck.java
      native: |
        #include <stdio.h>
        #include <unistd.h>
        void Java_Stuck_stay(void) {
            FILE *pids = fopen(PIDS, "w");
            fprintf(pids, "%d %d %d\\n", getpid(), getppid(), getpgrp());
            fclose(pids);
            for (;;) pause();
        }
YAML
    sed -i "s|PIDS|\"$PWD/pids\"|" a.yaml
    rm -f pids
    "$SPILLWAY" run a.yaml -j 1 >log 2>&1 &
    harness=$!
    await test -s pids
}

test_a_killed_fork_of_a_sweep_is_an_error_and_no_finding() {
    for field in 1 2 3; do # the trial, the walker and the root
        start_and_await_stuck_sweep
        kill -KILL "$(cut -d ' ' -f $field pids)"
        status=0
        wait "$harness" || status=$?
        ((status == 1)) || fail "exit status $status"
        holds '.cases[0] | .status == "error" and .sweep.findings == [] and (.reasons[0] | test("SIGKILL|signal 9"))'
        nothing_is_left
    done
}

test_a_signal_to_the_harness_ends_a_sweeps_forks() {
    for signal in TERM KILL; do
        start_and_await_stuck_sweep
        kill -s "$signal" "$harness"
        ! wait "$harness" || fail "it passed"
        for pid in $(<pids); do await is_dead "$pid"; done
    done
}

test_a_second_run_waits_for_the_folder_of_the_first() {
    start_and_await_stuck_case
    case_of second '' >b.yaml
    "$SPILLWAY" run b.yaml --vm "$VM" >second.log 2>&1 &
    await grep -q 'waiting for another run' second.log
    holds '[.cases[].name] == ["quick"]'
    kill "$harness"
    wait $!
    holds '(.incomplete | not) and [.cases[].name] == ["second"]'
}

run_tests "$@"
