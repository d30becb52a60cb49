#!/usr/bin/env bash
# Drives `spillway sweep` as a user would. CTest also sets WORKLOADS, a class path.
# Nested classes have a dollar sign in their names:
# shellcheck disable=SC2016
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

SPILLWAY=$BUILD/bin/spillway

# sweep STATUS CLASS ARGUMENT...
sweep() { exits "$1" sweep --cp "$WORKLOADS" "${@:2}"; }
query() { jq -r ".cases[0].sweep | $1" spillway-out/results.json; }
swept() { holds ".cases[0].sweep | ($1) == true"; }

# planted CLASS KIND REGION ARGUMENT...
planted() {
    local arguments=("Planted\$$1" --fail-on "$2" --region "$3" "${@:4}")
    sweep 1 "${arguments[@]}"
    swept ".tried == .points and any(.findings[]; .kind == \"$2\" and .region == \"$3\" and (.frames | length) > 0)"
    sweep 0 --vm 'builtin -Drepaired=true' "${arguments[@]}"
    swept '.tried == .points and .findings == []'
}

test_planted_faults_are_found_and_their_twins_are_clean() {
    planted SizeBeforeGrowth verify heap
    planted HalfTransfer verify stack
    planted VerifiedByAssert verify heap
    planted UnlockSkipped lock-held heap
    planted ReadLockKeptByOverflow lock-held stack
    planted StampKept lock-held heap
    planted PermitLost hang heap
    planted SpinLockKept hang heap
    planted WorkerNeverAnswers hang heap
    planted WorkerDies thread-died heap
    planted ThreadCountedEarly verify native
    planted DanglingPointer crash native
    planted WordLeaked leak native
    planted BufferPair verify direct
    planted BufferLeaked leak direct
    planted DescriptorLeaked leak heap --exclude java.io.FileInputStream.close
    planted PluginHalfRegistered verify metaspace
    planted HolderPoisoned class-poisoned heap
    planted FileRewrittenInPlace verify heap --exclude java.io.FileOutputStream --exclude java.io.File
    swept '.reruns == .tried'
    planted TornMessage verify heap
    planted RollbackAllocates verify heap --times always
    planted Program lock-held heap -- some words
    sweep 0 'Planted$RollbackAllocates'
    sweep 1 'Planted$LockThenOther'
    says 'waits on a java.util.concurrent.locks.ReentrantLock$NonfairSync held by "main"'
}

test_sound_workloads_raise_no_alarm() {
    local name
    for name in ShallowAfterDeep LinksInTheMiddle HarmlessHolds PooledWork ContendedLock SlowRecovery; do
        sweep 0 "Sound\$$name"
        swept '.points > 0 and .tried == .points and all(.findings[]; .note)'
    done
    sweep 0 'Sound$HeedsASubprocess' --region heap --exclude 'Sound$HeedsASubprocess.vary'
    swept '.points == 1 and .tried == 1'
    sweep 0 'Planted$UnlockSkipped' --vm 'builtin -Drepaired=true' --every-call
    swept 'any(.findings[]; .kind == "lock-held") and all(.findings[]; .label == "no real stack could overflow here")'
    sweep 0 'Sound$LinksInTheMiddle' --region heap --jdk-internals --include java.time.Month
    swept '.findings != [] and all(.findings[]; .label | startswith("inside the JDK"))'
}

test_no_child_disturbs_the_users_files() {
    local name
    mkdir user
    echo 'what the user wrote' >user/file
    for name in ReadsAFile ChangesTheUsersFiles KeepsAMapping ServesAFixedPort; do
        sweep 0 "Sound\$$name" --vm "builtin -Duser.file=$PWD/user/file -Dport=$((20000 + $$ % 10000))" -j 2 --region heap
        swept '.points > 0 and .tried == .points and .findings == []'
    done
    [[ $(ls user) == file && $(<user/file) == 'what the user wrote' ]] || fail "the user's folder has changed"
}

test_junit_tests_are_swept_unchanged() {
    local class
    for class in Registry4Test Registry5Test; do
        sweep 1 "$class" --region heap -j 1
        swept '[.findings[] | select(.note | not) | .signature] == ["verify heap Registry.add"]'
    done
    sweep 0 'Registry4Test#keepsToItself'
    swept '.points > 0 and .findings == []'
}

test_mockitos_own_work_raises_no_alarm() {
    sweep 1 Mocking4Test
    swept '.tried == .points and all(.findings[]; .detail | contains("still busy"))'
    swept '[.findings[].signature] | index("verify heap Mocking4Test$Prices$MockitoMock.of") != null'
    swept '[.findings[].signature] | index("verify heap Mocking4Test$Discount.answer") != null'
    sweep 0 --vm 'builtin -Drepaired=true' Mocking4Test
    swept '.tried == .points and .findings == []'
}

test_an_assumption_or_a_factory_hides_no_fault() {
    local test
    for test in 'Indirect4Test#assumes' 'Indirect5Test#assumes' 'Indirect5Test#makesTests'; do
        sweep 1 "$test" --region heap
        swept '[.findings[] | select(.note | not) | .signature] | index("verify heap Registry.add") != null'
    done
    for test in Indirect4Test Indirect5Test; do
        sweep 0 "$test#neverApplies" --region heap
        swept '.points > 0 and .findings == []'
    done
    sweep 0 'Indirect5Test#makesSoundTests'
    swept '.points > 0 and .tried == .points and .findings == []'
}

test_a_budget_covers_each_site_first() {
    sweep 1 'Sound$Large' --vm 'builtin -Dtorn=true' --region heap --budget 4s -j 1
    swept '.points == 200001 and .tried < .points and (.findings | length) == 1'
    says 'the points tried cover 2 of 2 calling contexts'
}

test_lanes_and_shards_share_the_points() {
    local summary='[.points, .tried, (.findings[] | .count, .replay)] | tostring' alone part
    sweep 1 'Planted$SizeBeforeGrowth' -j 1
    alone=$(query "$summary")
    sweep 1 'Planted$SizeBeforeGrowth' -j 3
    [[ $(query "$summary") == "$alone" ]] || fail "three lanes differ from one"
    for part in 1 2; do sweep 1 'Planted$SizeBeforeGrowth' --shard "$part/2" --out "part$part"; done
    exits 1 merge part1 part2 --out merged
    [[ $(jq '[.cases[].sweep.tried] | add' merged/results.json) == "$(query .tried)" ]] || fail "the shards lose points"
    sweep 1 'Planted$SizeBeforeGrowth' --shard 2/2 --out other --region heap
    exits 2 merge part1 other --out mixed
    says 'different selections'
}

test_known_findings_and_notes_decide_the_status() {
    sweep 1 'Planted$SizeBeforeGrowth'
    query '.findings[].signature' | sed 's/$/\r/' >known
    sweep 0 'Planted$SizeBeforeGrowth' --known known
    swept '.findings != [] and all(.findings[]; .label == "known")'
    sweep 1 'Planted$SizeBeforeGrowth' --known <(tail -n +2 known)
    sweep 0 'Planted$HolderPoisoned'
    swept '[.findings[].kind] == ["class-poisoned"]'
}

test_a_finding_is_replayed_saved_and_confirmed() {
    local name token detail
    for name in WorkerNeverAnswers FileRewrittenInPlace UnlockSkipped HalfTransfer; do
        sweep 1 "Planted\$$name"
        token=$(query '.findings[0].replay') detail=$(query '.findings[0].detail')
        exits 1 replay "$token"
        says "$detail"
        says "replay token $token"
    done
    exits 1 replay "$token" --heap-dump point.hprof
    [[ -s point.hprof ]] || fail "no heap dump was written"
    exits 1 replay "$token" --vm "$JDK" --save saved.yaml
    says 'by real exhaustion of the stack: java.lang.AssertionError: money was lost'
    exits 0 replay "$token" --vm "$JDK -Drepaired=true"
    says 'not confirmed'
    exits 2 replay "$token" --save saved.yaml
    exits 1 replay "${token%.*}.999999"
    says 'no such point'
    exits 1 run saved.yaml --out saved
    exits 0 run saved.yaml --out saved --vm 'builtin -Drepaired=true'
}

test_what_cannot_be_swept_never_passes() {
    sweep 1 'Sound$FailsAnyway'
    says 'the workload fails with no fault: java.lang.IllegalStateException: always wrong'
    swept '.findings == []'
    sweep 1 'Sound$HangsAnyway'
    says 'the workload hangs with no fault'
    sweep 1 'Sound$ShallowAfterDeep' --include com.exmaple
    says 'no point matches'
    sweep 1 'Sound$ShallowAfterDeep' --region direct
    says 'no fault fired'
    sweep 2 'Planted$VerifyNotStatic'
    says 'verify() must be static'
    sweep 2 Missing
    says 'there is no class Missing'
    sweep 2 Registry
    says 'has no static run()'
    sweep 2 'Registry4Test#missing'
    sweep 2 Registry4Test --region hep
    sweep 2 Registry4Test --vm "$JDK"
    says 'needs the built-in VM'
    exits 2 sweep --cp nowhere Registry4Test
    printf 'cases:\n- {name: a, program: {main: A}, sweep: , expect: {exit: 1}}\n' >mixed.yaml
    exits 2 run mixed.yaml
    says 'a sweep cannot have `expect`'
}

test_the_examples_find_real_faults() {
    local token
    exits 1 run "$ROOT/examples/sweep" --case 'array-*' --case hash-set --case guava-multimap --case 'commons-*'
    [[ $(jq -c '[.cases[] | select(.status == "passed").name]' spillway-out/results.json) == '["array-list"]' ]] ||
        fail "only array-list should pass"
    for token in $(jq -r '.cases[].sweep.findings[:1][].replay' spillway-out/results.json); do
        exits 1 replay "$token" --vm "$JDK"
        says 'by real exhaustion of the heap'
    done
}

run_tests "$@"
