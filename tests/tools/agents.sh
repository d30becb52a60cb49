#!/usr/bin/env bash
# Native agents, Java agents, embedding and tracing.
# shellcheck source=tests/tools/common.sh
source "$(dirname "$0")/common.sh"

SURVEY=-agentpath:$BUILD/tests/tools/libsurvey_agent.so

test_an_agent_learns_the_same_as_on_the_stock_vm() {
    "${STOCK[@]}" "$SURVEY" Surveyed >expected
    for stress in 0 53; do
        timeout 120 "${OURS[@]}" -XX:SpillwayStressGC=$stress "$SURVEY" Surveyed >log
        diff expected log
    done
    says 'freed the item tagged 3'
}

test_a_capability_that_we_lack_is_refused() {
    "${OURS[@]}" "$SURVEY=pop_frame" Surveyed >log
    says 'AddCapabilities: JVMTI_ERROR_NOT_AVAILABLE'
}

test_a_missing_agent_stops_the_vm_and_is_named() {
    if "${OURS[@]}" -agentlib:absent Debuggee >log 2>&1; then fail 'it ran'; fi
    says 'Could not find agent library absent'
}

test_breakpoints_work_in_running_frames_and_in_intrinsics() {
    exits 0 run "$ROOT/tests/tools/breakpoints.yaml"
}

test_jacoco_covers_the_same_lines_as_on_the_stock_vm() {
    "$JDK/bin/jar" xf /usr/share/java/org.jacoco.agent.jar jacocoagent.jar
    "${STOCK[@]}" -javaagent:jacocoagent.jar=destfile=stock.exec Debuggee >/dev/null
    "${OURS[@]}" -javaagent:jacocoagent.jar=destfile=ours.exec Debuggee >/dev/null
    client CoverageReader stock.exec "$CLASSES/Debuggee.class" >expected
    client CoverageReader ours.exec "$CLASSES/Debuggee.class" >log
    diff expected log
    says 'deposit 5/5'
}

test_a_java_agent_starts_before_main_and_may_retransform() {
    agent_jar
    "${OURS[@]}" -javaagent:agent.jar=started Debuggee >log 2>&1
    diff - log <<<$'agent started, may retransform: true\ncaught closed\nbalance 460 after 2 calls'
}

test_a_case_whose_agent_removes_our_breakpoints_cannot_pass() {
    agent_jar
    local flags="flags: [-javaagent:$PWD/agent.jar]" vm='((java.lang.instrument.Instrumentation) System.getProperties().get("instrumentation"))'
    case_of harmless "$vm.retransformClasses(Main.class, String.class);" "$flags" 'expect: {exit: 0}' >a.yaml
    exits 0 run a.yaml
    case_of blinded "$vm.retransformClasses(Thread.class); new Thread(() -> { throw new Error(); }).start();" "$flags" 'expect: {exit: 0}' >a.yaml
    for name in builtin "$JDK"; do
        exits 1 run a.yaml --vm "$name"
        says 'another agent redefined a class of the JDK'
    done
    for name in Thread java.util.concurrent.locks.StampedLock Main; do
        case_of swept "} static void run() throws Exception { $vm.retransformClasses($name.class);" "$flags" 'sweep: {regions: [heap]}' >a.yaml
        exits 1 run a.yaml
        says 'another agent redefined'
    done
}

test_a_program_embeds_us_as_it_does_the_stock_vm() {
    "$BUILD/tests/tools/embedder" "$JDK/lib/server/libjvm.so" "-Djava.class.path=$CLASSES" >expected
    JAVA_HOME=$JDK "$BUILD/tests/tools/embedder" "$BUILD/lib/spillway/libjvm.so" "-Djava.class.path=$CLASSES" >log
    diff expected log
    says 'again makes call 2'
}

test_a_trace_shows_each_bytecode_of_the_chosen_methods() {
    "${OURS[@]}" '-XX:SpillwayTraceBytecodes=Debuggee.dep*,Debuggee.refuse' Debuggee 2>log >out
    grep -q 'balance 460' out
    says '[main] long Debuggee.deposit(int, double)'
    matches '^ +3: dmul +locals \[this=Debuggee, amount=100, rate=0.5\]  stack \[100.0, 0.5\]$'
    matches 'putfield Debuggee.balance:J +locals \[.*interest=50L, note="deposit"\]  stack \[Debuggee, 160L\]$'
    matches 'athrow .* stack \[java.lang.IllegalStateException\]$'
    if grep -q countDown log; then fail 'it traced another method'; fi
}

run_tests "$@"
