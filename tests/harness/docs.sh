#!/usr/bin/env bash
# The README and the docs stay true: their commands run, and their links lead somewhere.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/common.sh"

PAGES=("$ROOT/README.md" "$ROOT"/docs/*.md)

# blocks LANGUAGE PAGE...
blocks() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "${@:2}"; }

# shellcheck disable=SC2317 # the pages call it
spillway() { "$SPILLWAY" "$@"; }

test_the_first_case_runs_as_the_readme_and_the_pages_say() {
    blocks yaml "$ROOT/README.md" >cases.yaml
    mkdir faults
    cp cases.yaml faults
    blocks sh "${PAGES[@]}" | grep -E '^(spillway (run (cases.yaml|faults)|merge|vms)|genhtml .* spillway-out/)' >commands
    (($(wc -l <commands) >= 6))
    local command
    while read -r -u 3 command; do
        PATH=$JDK/bin:$PATH eval "$command" >log 2>&1 || fail "this failed: $command"
    done 3<commands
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
