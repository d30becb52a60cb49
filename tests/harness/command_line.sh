#!/usr/bin/env bash
# Usage, selection and the output folder.
# The quoted snippets are for other programs to expand.
# shellcheck disable=SC2016
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/common.sh"

commands() {
    "$SPILLWAY" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
}

# Cases that no VM runs, so that selecting them costs nothing.
skipped_cases() {
    echo 'defaults: {program: {main: A}, requires: {java: 99}}'
    echo 'cases:'
    printf -- '- {name: case %d, tags: [%s]}\n' 1 odd 2 even 3 odd 10 even
    echo '- {name: "grid *", matrix: {heap: [8m, 9m]}}'
}

test_bad_usage_exits_with_2_and_says_why() {
    exits 2
    says Usage
    exits 2 rnu
    exits 2 chek
    says 'did you mean `check`'
    exits 2 run
    says 'needs PATH'
    exits 2 run absent.yaml
    says 'cannot read absent.yaml'
    exits 2 run suites
    says "share/spillway/suites"
    exits 2 run .
    says 'no .yaml or .yml file'
    skipped_cases >a.yaml
    exits 2 run a.yaml --tga x
    says 'unknown option `--tga`'
    exits 2 explain -Xmx32m Shop
    says '-- JAVA-ARGS'
    exits 2 explain a.yaml
    says 'put `--` before'
    exits 2 run a.yaml --out
    says 'needs a value'
    exits 2 run a.yaml -j 0
    says 'whole number'
    exits 2 run a.yaml --shard 3/2
    says 'I/N'
    exits 2 run a.yaml --vm builtin:jdk5
    says 'there is no VM'
    exits 2 run a.yaml --case nothing
    says 'no case matches'
    [[ ! -e spillway-out ]]
}

test_one_bad_file_stops_the_whole_run() {
    case_of good '' >a.yaml
    case_of bad '' 'limits: {hepa: 1m}' >b.YML
    exits 2 run . --vm "$VM"
    says 'b.YML:8:14: error: unknown key `hepa`'
    [[ ! -e spillway-out ]]
}

test_cases_are_selected_by_name_and_by_tag() {
    skipped_cases >a.yaml
    exits 2 run a.yaml ./a.yaml --vm "$VM" --case 'case 1*' --case 'grid * [heap=9m]'
    says 'every case was skipped'
    holds '[.cases[].name] == ["case 1", "case 10", "grid * [heap=9m]"]'
    exits 2 run a.yaml --vm "$VM" --case 'case ?' --tag odd
    holds '[.cases[].name] == ["case 1", "case 3"]'
}

test_shards_part_the_cases_and_a_new_case_moves_no_other() {
    skipped_cases >a.yaml
    for shard in 1 2 3; do exits 2 run a.yaml --vm "$VM" --shard "$shard/3" --out "out$shard"; done
    jq -se '[.[].cases[].name] | length == 6 and (unique | length) == 6' out?/results.json >/dev/null
    sed -i '2a- {name: new}' a.yaml
    exits 2 run a.yaml --vm "$VM" --shard 2/3
    holds "[.cases[].name] - [\"new\"] == $(jq -c '[.cases[].name]' out2/results.json)"
}

test_names_and_paths_stay_text_in_any_locale() {
    mkdir "dé jà" out
    case_of '"../../escaped $(touch ran) é"' 'System.out.println("grüß 世界");' 'expect: {stdout: grüß 世界}' >"dé jà/a b.yml"
    echo mine >out/notes.txt
    LC_ALL=C JAVA_TOOL_OPTIONS=-Xbroken SPILLWAY_CACHE="$PWD/dé jà/cache" exits 0 run "dé jà" --vm "$VM" --out out
    holds '.cases[0].name == "../../escaped $(touch ran) é"' out
    [[ -z $(find .. -name 'escaped*' -o -name ran) && $(<out/notes.txt) == mine ]]
}

test_init_never_replaces_a_file() {
    echo mine >cases.yaml
    exits 2 init
    [[ $(<cases.yaml) == mine ]]
    exits 0 init other.yaml
    exits 0 check other.yaml --list --no-compile
    says 'the cache drops its entries'
}

test_the_manual_page_has_every_command_and_option() {
    "$ROOT/packaging/make_manual.sh" "$SPILLWAY" spillway.1
    groff -ww -man -Tascii -P-cbou -rLL=200n spillway.1 >page 2>log
    [[ ! -s log ]] || fail "groff warns:"
    for command in $(commands | grep -vx java); do
        exits 0 "$command" --help
        says "spillway $command"
        while read -r word; do
            grep -qF -- "$word" page || fail "the manual page lacks $word, of $command"
        done < <(echo "spillway $command" && sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p' log)
    done
    exits 0 --version
    says 'spillway 0.'
}

test_completion_offers_commands_options_and_lessons() {
    # shellcheck source=packaging/completion.bash
    source "$ROOT/packaging/completion.bash"
    COMP_WORDS=(spillway rep) COMP_CWORD=1
    _spillway "$SPILLWAY" rep spillway
    [[ ${COMPREPLY[*]} == replay ]]
    COMP_WORDS=(spillway run --sh) COMP_CWORD=2
    _spillway "$SPILLWAY" --sh run
    [[ ${COMPREPLY[*]} == --shard ]]
    COMP_WORDS=(spillway learn heap) COMP_CWORD=2
    _spillway "$SPILLWAY" heap learn
    [[ ${COMPREPLY[*]} == heap-leak ]]
}

run_tests "$@"
