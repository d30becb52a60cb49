#!/usr/bin/env bash
# Wherever the system refuses memory to the VM, the agent or the harness, the run gives its true result or says why not.
# DEPTH and STRIDE choose the places (see refuse_memory.c): DEPTH=5 STRIDE=1 is a thorough run.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

SPILLWAY=$BUILD/bin/spillway
NAMES_THE_CAUSE='insufficient memory|out of memory|OutOfMemoryError|refuse[sd] .*memory|[Cc]annot allocate memory'
ulimit -c 0

# at_each_place PROGRAM CHECK ARGUMENT... runs spillway once for each place, and calls CHECK with $status set.
at_each_place() {
    local place rest failures=0
    for ((place = 1; ; place += ${STRIDE:-15})); do
        for rest in '' yes; do
            rm -rf mark spillway-out
            status=0
            timeout -s KILL 60 env LD_PRELOAD="$BUILD/tests/gates/librefuse_memory.so" REFUSE_IN="$1" REFUSE_PLACE=$place \
                REFUSE_DEPTH="${DEPTH:-2}" REFUSE_REST=$rest REFUSE_MARK="$PWD/mark" "$SPILLWAY" "${@:3}" >log 2>&1 || status=$?
            [[ -e mark ]] || break 2
            "$2" && [[ -z $(ls -A "$TMPDIR") ]] && continue
            fail "place $place${rest:+ and all after it}: exit status $status" || failures=$((failures + 1))
            find "$TMPDIR" -mindepth 1 -delete
        done
    done
    echo "        $((place - 1)) places in $1 during $3"
    ((place > 10 && failures == 0))
}

names_the_cause() {
    grep -qE "$NAMES_THE_CAUSE" log && ! grep -qE 'signal (6|11)|SIGSEGV|SIGABRT|internal error' log
}

# values KEY lists that key's values in results.json. jq would take longer to start than the run did.
values() {
    grep -soP "\"$1\": \"?\\K[^\",]+" spillway-out/results.json | paste -sd ' ' || true
}

# The first case passes. Each of the others would if the agent missed something, or if the shortage were excused.
write_cases() {
    cat >a.yaml <<'YAML'
defaults:
  limits: {heap: 8m}
  program:
    java: |
      public class Main {
          static Object grow() { return new byte[1 << 20]; }
          public static void main(String[] args) {
              try { grow(); } catch (OutOfMemoryError e) { System.out.print("recovered"); }
          }
      }
  faults: {exhaust: heap, at: {method: Main.grow}}
cases:
  - {name: passes, expect: {error: OutOfMemoryError, region: heap, in: Main.grow, stdout: recovered}}
  - {name: fails}
  - {name: stale, known-failure: it used to, expect: {error: OutOfMemoryError}}
YAML
    exits 1 run a.yaml
}

write_workload() {
    cat >Pair.java <<'JAVA'
public class Pair {
    static Object left, right;
    public static void run() { left = new Object(); right = new Object(); }
    public static void verify() { if (left != null && right == null) throw new IllegalStateException("half"); }
}
JAVA
    exits 1 sweep Pair.java --region heap -j 1
}

booted_or_said_why() {
    if ((status == 0)); then says java.base; else ((status == 1)) && names_the_cause; fi
}

test_a_boot_succeeds_or_says_why_not() {
    at_each_place java booted_or_said_why java -Xmx16m -XX:-UsePerfData -XX:+DisableAttachMechanism --describe-module java.base
}

judged_truly_or_errored() {
    local expected=(passed failed failed) found i
    read -ra found <<<"$(values status)"
    for i in 0 1 2; do
        [[ ${found[i]-} == "${expected[i]}" ]] || { [[ ${found[i]-} == error ]] && names_the_cause; } || return 1
    done
    ((status == 1))
}

test_a_case_whose_jvm_is_refused_is_an_error() {
    write_cases
    at_each_place java judged_truly_or_errored run a.yaml -j 1
}

swept_truly_or_errored() {
    ((status == 1)) && [[ $(values kind) =~ ^(verify)?$ ]] || return 1
    if [[ $(values status) == error ]]; then names_the_cause; else [[ "$(values tried) $(values count)" == '2 1' ]]; fi
}

test_a_sweep_whose_fork_is_refused_is_an_error() {
    write_workload
    at_each_place java swept_truly_or_errored sweep Pair.java --region heap -j 1
}

# What was written is true, and unless memory stays short, all that the console told of was written.
ran_truly_or_exited_with_3() {
    local found
    found=$(values status) && [[ 'passed failed failed' == "$found"* ]] || return 1
    [[ ! -e spillway-out/index.html ]] || (($(wc -c <spillway-out/index.html) > least_page_bytes)) || return 1
    ((status == 1)) && [[ $found == 'passed failed failed' && -e spillway-out/index.html ]] && return
    ((status == 3)) && names_the_cause && { [[ $rest ]] || (($(wc -w <<<"$found") >= $(grep -cE '^(PASS|FAIL)' log))); }
}

test_a_harness_that_is_refused_exits_with_3_and_keeps_what_finished() {
    write_cases
    least_page_bytes=$(cat "$ROOT"/reports/html/{style.css,case.js,dom.js,page.js,plot.js,source.js} | wc -c)
    at_each_place spillway ran_truly_or_exited_with_3 run a.yaml -j 1
}

as_usual_or_exited_with_3() {
    if ((status == usual)); then
        cmp -s <(tr -d '0-9. ' <log) <(tr -d '0-9. ' <usual.log)
    else
        ((status == 3)) && names_the_cause
    fi
}

compare_with_usual() {
    usual=0
    "$SPILLWAY" "$@" >usual.log 2>&1 || usual=$?
    at_each_place spillway as_usual_or_exited_with_3 "$@"
}

test_the_other_commands_do_as_usual_or_exit_with_3() {
    write_workload
    compare_with_usual sweep Pair.java --region heap -j 1
    write_cases
    exits 1 run a.yaml --out part --heap-dump
    compare_with_usual merge part
    compare_with_usual replay "$(jq -r '.cases[0].replay' part/results.json)" --out part
    dumps=(part/cases/*.files/heap.hprof)
    compare_with_usual explain "${dumps[0]}"
}

# Direct memory is below its limit, and the fault has not yet fired, when the address space runs out.
test_a_shortage_of_address_space_does_not_pass_for_the_expected_error() {
    local buffer='try { java.nio.ByteBuffer.allocateDirect(2_000_000_000); } catch (OutOfMemoryError e) { new Thread().start(); }'
    case_of direct "$buffer" 'limits: {heap: 8m, direct: 3g}' 'expect: {error: OutOfMemoryError, region: direct}' >a.yaml
    case_of native "$buffer" 'limits: {heap: 8m, direct: 3g}' 'faults: {fail: native, request: 2}' \
        'expect: {error: OutOfMemoryError, region: native}' >b.yaml
    case_of heap '' 'limits: {heap: 4g}' 'known-failure: it needs too much' >c.yaml
    exits 0 check a.yaml b.yaml c.yaml
    ulimit -v 1500000
    exits 1 run a.yaml b.yaml c.yaml -j 1
    holds '[.cases[].status] == ["failed", "error", "error"]'
    says 'the error came from no fault'
    says 'The system refused 4294967296 bytes for the Java heap'
}

# JDK 8 reports a metaspace that the system will not let grow as a full one, so no such error can be trusted.
test_a_stock_jvms_error_does_not_pass_while_the_system_refuses_it_memory() {
    cat >a.yaml <<'YAML'
cases:
  - name: a
    limits: {heap: 8m}
    expect: {error: OutOfMemoryError, region: heap}
    program:
      java: |
        public class Main {
            static native void confine();
            public static void main(String[] args) { System.loadLibrary("case"); confine(); args = new String[1 << 24]; }
        }
      native: |
        #include <stdio.h>
        #include <sys/resource.h>
        void Java_Main_confine(void) {
            rlim_t pages;
            if (fscanf(fopen("/proc/self/statm", "r"), "%lu", &pages) == 1)
                setrlimit(RLIMIT_AS, &(struct rlimit){pages * 4096 + (32 << 20), RLIM_INFINITY});
        }
YAML
    exits 1 run a.yaml --vm "$JDK"
    says 'the system refuses the JVM memory'
}

test_a_file_past_a_limit_is_refused_in_little_memory() {
    { echo cases: && seq -f "- {name: c%.0f, program: {main: A}, why: $(printf '%0470d' 0)}" 10000; } >good.yaml
    truncate -s 60M size.yaml
    { echo x-a: && seq -f '- [a, %.0f]' 700000; } >values.yaml
    { echo "defaults: {program: {main: A}, matrix: {heap: [$(seq -f %.0fm 500 | paste -sd ,)]}}" && echo cases: &&
        seq -f '- name: c%.0f' 300; } >cases.yaml
    ulimit -v 65536
    exits 0 check good.yaml
    ulimit -v 32768
    for file in size values cases; do
        exits 2 check $file.yaml
        says 'past the limit'
    done
}

run_tests "$@"
