#!/usr/bin/env bash
# Naming, probing and driving JVMs of other kinds.
# The quoted snippets are for other programs to expand.
# shellcheck disable=SC2016
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/common.sh"

test_a_vm_may_be_a_folder_a_command_or_a_script_with_flags() {
    mkdir "my vms"
    ln -s "$JDK" "my vms/jdk"
    wrapper "my vms/g1" '"$java" -XX:+UseG1GC "$@"'
    case_of a 'System.out.print(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());' \
        'expect: {stdout: [-XX:+UseSerialGC, -Xmx128m]}' \
        'overrides: [{gc: g1, stdout: -XX:+UseG1GC}, {gc: parallel, stdout: [-Xmx40m, -Da=b c]}]' >a.yaml
    PATH=$JDK/bin:$PATH exits 0 run a.yaml --vm "my vms/jdk" --vm "my vms/g1" --vm "java -XX:+UseParallelGC -Xmx40m '-Da=b c'"
    holds '[.cases[].status] == ["passed", "passed", "passed"] and .cases[1].vm == "my vms/g1"'
    ! grep -l 'Xmx40m.*Xmx128m' spillway-out/cases/* || fail "the default heap replaced the VM's own"
}

# Each JDK compiles for itself, and must keep programs with the same class name apart.
test_every_installed_jvm_gives_the_same_verdicts() {
    local vms=() home
    for home in $(realpath -e /usr/lib/jvm/*/release | sort -u | xargs dirname); do
        [[ $home -ef $JDK ]] || vms+=(--vm "$home")
    done
    [[ ! -d $JDK/lib/zero ]] || vms+=(--vm "$JDK -zero")
    exits 1 run "$HERE/cases/verdicts.yaml" --vm "$JDK" "${vms[@]}" --case 'a fault at*' --case '*same class name' \
        --case 'a forged error'
    holds 'all(.cases[]; .status == .tags[0])'
}

test_the_builtin_vm_is_known_under_any_name() {
    case_of a 'new StringBuilder();' 'faults: {fail: heap}' 'expect: {error: OutOfMemoryError, region: heap}' >a.yaml
    exits 0 run a.yaml --vm "$BUILD/bin/spillway java" --vm builtin:jdk7 --vm "$JDK"
    holds '[.cases[].status] == ["passed", "passed", "skipped"]'
}

test_randomness_is_real_outside_a_case() {
    echo 'class Dice { public static void main(String[] a) {
        System.out.println(new java.util.Random().nextLong());
        System.out.println(new java.security.SecureRandom().nextLong()); } }' >Dice.java
    "$JDK/bin/javac" -J-XX:TieredStopAtLevel=1 Dice.java
    for _ in 1 2; do "$SPILLWAY" java Dice && "$SPILLWAY" explain -- Dice; done >log
    (($(grep -E '^-?[0-9]+$' log | sort -u | wc -l) == 8)) || fail "a number came twice"
}

test_a_replay_on_the_builtin_vm_is_exact() {
    case_of a 'System.out.println("got " + new Object().hashCode() + System.nanoTime() + Math.random());' >a.yaml
    exits 0 run a.yaml --seed 41
    cp spillway-out/cases/*.stdout first
    exits 0 replay "$(jq -r '.cases[0].replay' spillway-out/results.json)"
    says "$(<first)"
    exits 0 run a.yaml --seed 42
    ! cmp -s first spillway-out/cases/*.stdout || fail "another seed gave the same run"
}

test_spillway_java_passes_over_other_versions_and_keeps_the_exit_status() {
    mkdir -p other/bin
    wrapper other/bin/java 'exit 42'
    echo 'JAVA_VERSION="21.0.1"' >other/release
    echo 'class A { public static void main(String[] a) { System.out.print(System.getProperty("java.vm.name")); System.exit(5); } }' >A.java
    "$JDK/bin/javac" -J-XX:TieredStopAtLevel=1 A.java
    JAVA_HOME=$PWD/other PATH=$PWD/other/bin:$JDK/bin:$PATH exits 5 java -cp . A
    says Spillway
}

test_a_vm_that_is_no_jvm_passes_nothing() {
    case_of a '' >a.yaml
    case_of b '' 'expect: {error: OutOfMemoryError, region: heap, exit: 1}' >b.yaml
    wrapper silent 'exit 0'
    wrapper liar 'echo "Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space" >&2' 'exit 1'
    exits 1 run a.yaml b.yaml --vm ./silent --vm ./liar
    holds '[.cases[] | .status == "error" and (.reasons[0] | contains("did not start"))] == [true, true, true, true]'
}

test_a_vm_without_jvmti_runs_what_needs_no_injection_and_says_so() {
    wrapper plain '[[ $* != *-agentpath* ]] || exit 1' 'exec "$java" "$@"'
    exits 1 run "$HERE/cases/verdicts.yaml" --vm ./plain --case 'every key*' --case '*merely printed*' --case 'a fault at*' \
        --case 'a wrapped*' --case 'a wrong region' --case 'an error in another*'
    holds '[.cases[].status] == ["passed", "passed", "skipped", "skipped", "failed", "failed"]'
    says 'the region rests on the message alone'
}

test_a_vm_without_jvmti_passes_no_forged_or_swallowed_error() {
    local cases=$HERE/cases/verdicts.yaml
    wrapper plain '[[ $* != *-agentpath* ]] || exit 1' 'exec "$java" "$@"'
    exits 1 run "$cases" --vm ./plain --case 'a quiet*' --case 'a forged error' --case '*has no region' \
        --case 'a forged overflow' --case 'a swallowed*'
    holds '.cases | length == 6 and all(.status == .tags[0])'
    exits 2 run "$cases" --vm ./plain --case 'a later error*'
    says 'the program caught its error'
    case_of deep 'new Object() { void descend() { descend(); } }.descend();' \
        'expect: {error: StackOverflowError, in: Main.main}' >deep.yaml
    exits 2 run deep.yaml --vm ./plain
    says 'trace is too short'
    wrapper mute '[[ $* != *-agentpath* ]] || exit 1' 'exec "$java" "${@/-Xlog:exceptions*/-Dquiet}"'
    exits 2 run "$cases" --vm ./mute --case 'a swallowed error'
    says 'no log of exceptions'
}

test_openj9_gets_only_flags_that_it_documents() {
    wrapper j9 'echo "$*" >>"$(dirname "$0")/flags"' \
        '"$java" "${@/-Xdump:none/-Dquiet}" | sed "s/vm.name=.*/vm.name=Eclipse OpenJ9 VM/"'
    case_of a '' 'limits: {heap: 16m, metaspace: 16m}' 'requires: {vm: openj9}' >a.yaml
    exits 0 run a.yaml --vm ./j9
    grep -q -- '^-Xdump:none -Xmx16m -agentpath' flags
    exits 0 vms --vm ./j9
    says 'OpenJ9 (untested)'
}

test_abilities_are_found_by_running() {
    wrapper jdk8-by-name '[[ $* != *UseG1GC* ]] && exec "$java" "$@"'
    exits 0 vms --vm ./jdk8-by-name
    grep -qE 'java: +17.*HotSpot' log
    grep -E 'collectors: serial, parallel' log | grep -qv g1
}

test_one_failure_among_repeats_fails_the_case() {
    case_of a 'if (new java.io.File(System.getProperty("count") + "2").createNewFile()) return;
              if (new java.io.File(System.getProperty("count") + "3").createNewFile()) System.exit(1);' \
        "flags: [-Dcount=$PWD/run]" >a.yaml
    exits 1 run a.yaml --vm "$VM" --repeat 3
    says 'flaky: 1 of 3 runs failed, the first with seed 2'
    exits 0 run a.yaml --vm "$VM" --repeat 2
}

run_tests "$@"
