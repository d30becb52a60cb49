#!/usr/bin/env bash
# The README and the docs stay true: their commands, case files and recipes run, and their links and paths lead somewhere.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/common.sh"

PAGES=("$ROOT/README.md" "$ROOT"/docs/*.md)

# Commands that are not run here, each with the reason.
LEFT_OUT=(
    '^(scripts/|ctest |bench/|tests/|mkdir -p build/)' # they build or test this project
    '^(sudo |cmake |cpack )'                           # install.sh
    '^lcov |jdk/build|jvm.info'                        # they need a JDK that was built with gcov
    '-agentpath:PREFIX'                                # a pattern
    '--debug |^jdb |suspend=y'                         # tests/tools/debugger.sh
    '^spillway learn --html'                           # tests/learn/lessons.sh
    '^export PATH='                                    # it is set already
)

# blocks LANGUAGE PAGE...
blocks() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "${@:2}"; }

# split_blocks LANGUAGES PAGE FOLDER writes each block to FOLDER/NN.LANGUAGE, numbered in the page's order.
split_blocks() {
    mkdir -p "$3"
    awk -v wanted="^($1)\$" -v folder="$3" '
        /^```/ { language = substr($0, 4); file = language ~ wanted ? sprintf("%s/%02d.%s", folder, ++n, language) : ""; next }
        file { print >file }' "$2"
}

put_spillway_on_the_path() {
    mkdir bin
    ln -s "$SPILLWAY" bin/spillway
    PATH=$PWD/bin:$JDK/bin:$PATH
}

# The files that the pages' commands name. One case stands in for the suites, which other tests run.
make_the_readers_files() {
    mkdir -p faults suites mods path/to
    blocks yaml "$ROOT/README.md" | tee cases.yaml faults/cases.yaml >suites/cases.yaml
    echo 'defaults: {tags: [spec, permgen]}' >>suites/cases.yaml
    blocks yaml "$ROOT/docs/debugging.md" >ledger.yaml
    blocks java "$ROOT/docs/sweep.md" >Ledger.java
    cp "$ROOT/bench/start/Hello.java" .
    ln -s "$JDK" path/to/jdk
    echo 'module app {}' >module-info.java
    echo 'package com.example; public class Main { public static void main(String[] args) {} }' >Main.java
    javac -g -d classes "$ROOT"/tests/{explain/programs/Shop,memory/Churn,tools/java/Debuggee}.java
    javac -d mods/app module-info.java Main.java
    jar --create --file app.jar --main-class com.example.Main -C mods/app .
    cp classes/* .
}

is_left_out() { grep -qE -f <(printf '%s\n' "${LEFT_OUT[@]}") <<<"$1"; }

# Only the replay of a failure may exit with 1.
run_commands() {
    local command
    while read -r -u 3 command; do
        is_left_out "$command" || eval "$command" </dev/null >log 2>&1 || [[ "$? $command" == "1 spillway replay "* ]] ||
            fail "this failed: $command"
    done 3<"$1"
}

without_figures() { sed -E 's/[0-9][0-9.,]*/N/g; s/ +/ /g'; }

# A transcript starts with `$ COMMAND`. Each of its lines must be in the output, but for the figures.
check_transcript() {
    local command
    command=$(sed -n '1s/^\$ //p' "$1")
    if [[ -z $command ]] || is_left_out "$command"; then return; fi
    eval "$command" </dev/null >log 2>&1 || (($? == 1)) || fail "this failed: $command"
    if tail -n +2 "$1" | without_figures | grep -vxF -f <(without_figures <log) | grep . >&2; then
        fail "those lines are not in the output of: $command"
    fi
}

# What the transcript of `compare` shows: a JVM that has lost the limit of direct memory.
make_a_regression() {
    mkdir -p new/bin
    wrapper new/bin/java "exec \"\$java\" \"\${@/MaxDirectMemorySize=*/MaxDirectMemorySize=1g}\""
    case_of 'a buffer past the limit is refused' 'java.nio.ByteBuffer.allocateDirect(2 << 20);' \
        'limits: {direct: 1m}' 'expect: {error: OutOfMemoryError}' >direct.yaml
    exits 0 run direct.yaml --vm java --out last-release
    exits 1 run direct.yaml --vm new/bin/java --out nightly
}

test_the_commands_run_and_print_what_the_pages_show() {
    local page block
    put_spillway_on_the_path
    make_the_readers_files
    make_a_regression
    for page in "${PAGES[@]}"; do split_blocks 'sh|text' "$page" "blocks/${page##*/}"; done
    for block in blocks/*/*; do
        if [[ $block == *.sh ]]; then run_commands "$block"; else check_transcript "$block"; fi
    done
}

# The pages show some files in part: the faults of a case, or the defaults.
complete_case_file() {
    if [[ $(head -n 1 "$1") == faults: ]]; then echo defaults: && sed 's/^/  /' "$1"; else cat "$1"; fi
    echo 'cases: [{name: part, program: {main: Main}}]'
}

test_the_case_files_are_valid_and_the_whole_ones_pass() {
    local page block name
    mkdir -p whole parts target/{classes,dependency} build/{classes/java/main,dependencies}
    touch target/dependency/a.jar build/dependencies/a.jar
    for page in "${PAGES[@]}"; do split_blocks yaml "$page" "blocks/${page##*/}"; done
    for block in blocks/*/*; do
        name=${block#*/}
        name=${name/\//-}
        if grep -q '^cases:' "$block"; then cp "$block" "whole/$name"; else complete_case_file "$block" >"parts/$name"; fi
    done
    exits 0 check --no-compile parts
    blocks java "$ROOT/docs/sweep.md" >whole/Ledger.java
    exits 1 run whole
    # The two ledgers are shown for their faults.
    holds '[.cases[] | select(.status != "skipped")] | length >= 8 and all((.status == "passed") != (.name | contains("ledger")))'
    exits 0 learn whole/learn.md-* </dev/null
}

# recipe_step FILE WORDS prints the shell step of a CI recipe that starts with these words.
recipe_step() { sed -nE "s/^ *- (run: )?($2.*)/\2/p" "$ROOT/docs/recipes/$1" | grep .; }

make_a_project_with_a_failure() {
    mkdir -p project/faults
    blocks yaml "$ROOT/README.md" >project/faults/cases.yaml
    blocks yaml "$ROOT/docs/debugging.md" >project/faults/ledger.yaml
}

# Each job has a folder of its own, and an artifact leaves hidden files behind.
test_the_steps_of_the_github_recipe_report_a_failure() {
    local shard step
    put_spillway_on_the_path
    make_a_project_with_a_failure
    step=$(recipe_step github-actions.yml 'spillway run')
    for shard in 1 2 3 4; do
        cp -r project "job$shard"
        (cd "job$shard" && GITHUB_ACTIONS=true GITHUB_WORKSPACE=$PWD sh -c "${step/\$\{\{*\}\}/$shard}") >>log || (($? == 1))
        mkdir -p "shards/shard-$shard"
        cp -r "job$shard"/spillway-out/* "shards/shard-$shard"
    done
    says '::error file=faults/ledger.yaml,line=2'
    sh -c "$(recipe_step github-actions.yml 'spillway merge')" >log 2>&1 || (($? == 1))
    holds '[.cases[].status] == ["passed", "failed"]'
    GITHUB_STEP_SUMMARY=summary sh -c "$(recipe_step github-actions.yml cat)"
    grep -q 'the ledger survives' summary
}

test_the_steps_of_the_gitlab_recipe_report_a_failure() {
    local shard
    put_spillway_on_the_path
    make_a_project_with_a_failure
    cd project
    for shard in 1 2 3 4; do
        CI_NODE_INDEX=$shard CI_NODE_TOTAL=4 sh -c "$(recipe_step gitlab-ci.yml 'spillway run')" >log 2>&1 || (($? == 1))
    done
    sh -c "$(recipe_step gitlab-ci.yml 'spillway merge')" >log 2>&1 || (($? == 1))
    [[ $(xmllint --xpath 'concat(count(//testcase), " ", count(//failure))' spillway-out/junit.xml) == "2 1" ]]
}

test_every_source_file_that_a_page_names_exists() {
    local path missing=0
    while read -r path; do
        compgen -G "$ROOT/$path" >/dev/null || { echo "no such file: $path" >&2 && missing=1; }
    done < <(grep -ohP '\x60\K(vm|harness|reports|explain|tests|scripts|bench|examples|suites|faults(?!/cases))/[\w./*-]*(?=[\x60 ])' "${PAGES[@]}")
    ((!missing))
}

test_every_option_that_a_page_gives_a_command_exists() {
    local command option
    grep -ohP '(^|\x60)spillway \K(?!java)[a-z]+ [^\x60#]*' "${PAGES[@]}" | sed -E 's/ -- .*//; s/"[^"]*"//g' |
        awk '{ for (i = 2; i <= NF; i++) if ($i ~ /^--[a-z-]+$/) print $1, $i }' | sort -u >uses
    (($(wc -l <uses) >= 10))
    while read -r command option; do
        exits 0 "$command" --help
        says "$option"
    done <uses
}

test_every_link_leads_to_a_page_and_a_heading() {
    local page link target broken=0
    for page in "${PAGES[@]}"; do
        while read -r link; do
            target=$(dirname "$page")/${link%%#*}
            [[ $link != '#'* ]] || target=$page
            if [[ -e $target && $link == *'#'* ]]; then
                sed -nE 's/^#+ //p' "$target" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-' | grep -xF -- "${link#*#}" >/dev/null && continue
            elif [[ -e $target ]]; then
                continue
            fi
            echo "${page#"$ROOT"/}: $link" >&2
            broken=1
        done < <(grep -oP '\]\(\K(?!https?:)[^) ]+(?=\))' "$page")
    done
    ((!broken))
}

run_tests "$@"
