#!/usr/bin/env bash
# --coverage on the built-in VM.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/common.sh"

counts() { grep -qxF -- "$1" "spillway-out/${2:-coverage}.info" || fail "${2:-coverage}.info has no record $1"; }

test_lines_are_exact_across_an_error_and_in_compiled_code() {
    exits 0 run "$HERE/cases/counted.yaml" --coverage
    local source line count checked=0
    source=$(sed -n 's/^SF://p' spillway-out/coverage.info)
    while read -r line count; do
        counts "DA:$line,$count"
        checked=$((checked + 1))
    done < <(grep -n '' "$source" | sed -nE 's|^([0-9]+):.*// ([0-9]+)$|\1 \2|p')
    ((checked > 15))
    counts 'FNDA:2,Counted.grow(I)[I'
    counts 'FNDA:0,NeverLoaded.unused()V'
    genhtml -q --branch-coverage -o html spillway-out/coverage.info
}

test_each_way_out_of_a_branch_is_counted() {
    exits 0 run "$HERE/cases/counted.yaml" --coverage
    for record in 10,0,0,1500 10,0,1,750 10,0,2,750 10,0,3,0 21,0,0,3000 21,0,1,1 31,0,0,2250 31,0,1,750; do counts "BRDA:$record"; done
}

test_a_fault_marks_its_site_and_the_handler_that_it_ran() {
    exits 0 run "$HERE/cases/counted.yaml" --coverage
    for record in 6,0,0,1 20,0,0,0 27,0,2,0 27,0,3,1; do counts "BRDA:$record" fault-coverage; done
    holds '.coverage.faults.hit == 1'
}

test_a_killed_run_keeps_its_counts() {
    case_of spins 'for (;;) Thread.onSpinWait();' 'timeout: 2s' >spins.yaml
    exits 1 run spins.yaml --coverage
    holds '.coverage.methods.hit == 1'
}

test_compiled_classes_are_counted_where_their_source_is_given() {
    mkdir -p src/shop
    echo 'package shop; public class Till { public static void main(String[] a) { System.out.println(1); } }' >src/shop/Till.java
    "$JDK/bin/javac" -d classes src/shop/Till.java
    "$JDK/bin/jar" cf shop.jar -C classes .
    printf 'cases:\n  - {name: %s, program: {main: shop.Till, classpath: [%s]}}\n' folder classes jar shop.jar | awk '!seen[$0]++' >shop.yaml
    exits 0 run shop.yaml --coverage
    [[ ! -e spillway-out/coverage.info ]]
    holds '.cases[0].notes[0] | contains("--source-path")'
    exits 0 run shop.yaml --coverage --source-path src
    [[ $(grep -c "^SF:.*src/shop/Till.java" spillway-out/coverage.info) == 2 ]]
}

test_the_forks_of_a_sweep_add_their_counts() {
    cat >Grows.java <<'JAVA'
public class Grows {
    static Object kept;
    public static void run() {
        try { kept = new int[1]; kept = new int[2]; }
        catch (OutOfMemoryError e) { kept = null; }
    }
}
JAVA
    "$JDK/bin/javac" -g -d classes Grows.java
    exits 0 sweep --cp classes Grows --region heap --source-path . -j 3
    counts DA:4,1
    counts DA:5,2
    for record in 4,0,0,1 4,1,0,1 5,0,3,2; do counts "BRDA:$record" fault-coverage; done
}

test_a_floor_fails_the_run() {
    exits 0 run "$HERE/cases/counted.yaml" --fail-under 50
    exits 1 run "$HERE/cases/counted.yaml" --fail-under lines=50,faults=90
    says faults
}

test_a_stock_jvm_writes_no_coverage() {
    case_of plain '' >plain.yaml
    exits 2 run plain.yaml --coverage --vm "$JDK"
    says 'coverage needs the built-in VM'
    [[ ! -e spillway-out/coverage.info ]]
}

run_tests "$@"
