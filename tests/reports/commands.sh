#!/usr/bin/env bash
# `spillway merge` and `spillway compare`, on the results of real runs.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

# suite EXIT writes four cases, the last of which exits with that status.
suite() {
    local name
    for name in one two three; do
        case_of "$name" "System.out.println(\"$name\");" >"$name.yaml"
    done
    case_of four "System.exit($1);" >four.yaml
}

# run_in FOLDER [OPTION]...
run_in() {
    "$SPILLWAY" run ./*.yaml --vm "$JDK" --out "$@" >log 2>&1 || (($? == 1))
}

verdicts_in() {
    jq -S '[.planned, (.cases[] | del(.seconds, .usage, .marks, .rerun))]' "$1/results.json"
}

test_shards_merge_to_the_same_result_as_one_run() {
    suite 1
    run_in whole
    for shard in 1 2 3; do run_in "shard $shard" --shard "$shard/3"; done
    exits 1 merge "shard 3/" "shard 1" "shard 2"
    says "4 cases: 3 passed, 1 failed"
    diff <(verdicts_in whole) <(verdicts_in spillway-out)

    exits 2 merge "shard 1" "shard 3"
    says "shard 2/3 is missing"
    exits 2 merge "shard 1" "shard 2" "shard 2" "shard 3"
    says "shard 2/3 is repeated"
    exits 2 merge shard\ ? --out "shard 1/new/folder"
    says "--out must lie outside"

    rm -r shard\ ?
    exits 0 replay "$(jq -r '.cases[] | select(.name == "two") | .replay' spillway-out/results.json)"
}

test_merge_holds_coverage_to_a_floor() {
    mkdir part
    echo '{"format": 1, "coverage": {}, "cases": [{"file": "f", "name": "n", "vm": "v", "status": "passed"}]}' \
        >part/results.json
    exits 2 merge part
    says "part/coverage.info: No such file"
    printf 'SF:A.java\nDA:1,1\nDA:2,0\nend_of_record\n' >part/coverage.info
    exits 0 merge part --fail-under 50
    says "coverage: lines 50.0% (1 of 2)"
    exits 1 merge part --fail-under lines=51
    exits 2 merge part --fail-under most
}

test_compare_exits_with_1_on_a_regression_and_0_on_a_fix() {
    suite 0
    run_in good
    suite 1
    run_in bad
    exits 1 compare good bad
    says "REGRESSED  four"
    exits 0 compare bad good
    says "1 fixed, 3 unchanged"
    exits 2 compare good nowhere

    mkdir cut unrelated
    jq '.incomplete = true | del(.cases[0])' good/results.json >cut/results.json
    exits 1 compare good cut
    says "the run is incomplete"
    exits 1 merge cut
    jq '.cases[].name |= "other " + .' good/results.json >unrelated/results.json
    exits 2 compare good unrelated
}

run_tests "$@"
