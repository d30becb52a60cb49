#!/usr/bin/env bash
# Refuses requests at the VM's own gates, during boot and after it. None may crash the VM, hang it or make it leak.
# STRIDE and BUDGET choose how many: STRIDE=1 BUDGET=10min tries them all.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

SPILLWAY=$BUILD/bin/spillway
GATES=$BUILD/tests/gates

run_test_vm() {
    "$JDK/bin/java" -XXaltjvm="$GATES/vm" -XX:SpillwaySeed=1 -Xmx32m "$@"
}

test_no_refusal_breaks_a_boot() {
    SWEEP_BOOT=${STRIDE:-499} run_test_vm -cp "$GATES/drivers" Booted
}

test_no_refusal_makes_the_vm_leak() {
    # Blocks in malloc's per-thread cache would count as held.
    GLIBC_TUNABLES=glibc.malloc.tcache_count=0 run_test_vm -XX:SoftRefLRUPolicyMSPerMB=0 -Xbootclasspath/a:"$GATES/drivers" \
        -cp "$GATES/machinery" LeakSweep "$GATES/machinery" "${STRIDE:-97}"
}

# Faults in the JDK's internals are only notes to a user, but none of them may take the VM down.
test_no_refusal_crashes_or_hangs_what_runs_for_the_first_time() {
    exits 0 sweep --cp "$GATES/machinery" Machinery --region heap --region stack --region metaspace --region direct \
        --region native --jdk-internals --every-call --budget "${BUDGET:-10s}"
    jq -r '.cases[0].sweep | "first use: \(.tried) of \(.points) points"' spillway-out/results.json
    holds '.cases[0].sweep | .tried > 100 and all(.findings[]; .kind != "crash" and .kind != "hang")'
}

test_a_boot_with_too_little_metaspace_says_so() {
    for size in 1k 8k 64k 128k 256k 512k 1m; do
        status=0
        timeout -s KILL 20 "$SPILLWAY" java -Xmx16m "-XX:MaxMetaspaceSize=$size" -Xshare:off --list-modules >log 2>&1 || status=$?
        ((status == 0)) || { ((status == 1)) && says Metaspace; } || fail "exit status $status at $size"
    done
}

run_tests "$@"
