#!/usr/bin/env bash
# Checks `spillway learn`. That each lesson's cases pass is checked with the other suites.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

teacher=$ROOT/tests/learn/teacher.yaml

# browse PAGE runs page_test.js on it in headless Chromium, and leaves the title in ./log.
browse() {
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync
        --disable-component-update --user-data-dir="$PWD/profile" --virtual-time-budget=5000)
    ((EUID != 0)) || flags+=(--no-sandbox)
    { cat "$1"; echo '<script>'; cat "$ROOT/tests/learn/page_test.js"; echo '</script>'; } >page.html
    # It puts a socket there, whose path must be short.
    TMPDIR=$scratch chromium "${flags[@]}" --dump-dom "file://$PWD/page.html" >dom.html 2>log || fail "Chromium failed:"
    grep -a -m1 -o '<title>[^<]*' dom.html >log
}

test_every_shipped_lesson_is_listed_and_runs_without_a_terminal() {
    local lessons=("$ROOT"/suites/lessons/*.yaml)
    exits 0 learn
    [[ $(grep -c '^ *[0-9]' log) == "${#lessons[@]}" ]] || fail "the list is not whole"
    exits 0 learn "$ROOT/suites/lessons" </dev/null
    says "keeper: survivor 1, age 15 -> old"
    says "e: old at 7.0 MiB -> old at 3.5 MiB"
    grep -qE '^ +6 +istore_1 +5 .* count=6$' log || fail "the operand stack and the locals are not shown"
    grep -qE 'string +at line 5 +"floodgate"' log || fail "the literal's resolution is not shown"
    says "the native stack, which each call through native code uses too, ran out"
    says "recursion with large frames"
    says "suspect:   Server.open -> HashMap -> byte[]"
    says "Match each NewGlobalRef with a DeleteGlobalRef"
    says "199 created at Jobs.main"
}

test_a_prediction_is_taken_from_the_terminal_or_an_option() {
    printf '9\n2\n\n' | script -qec "$(printf '%q ' "$SPILLWAY" learn 1)" /dev/null >log
    says "Right. The answer is 2"
    says "You predicted 1 of 1."
    exits 0 learn areas --answer 3
    says "Not quite. The answer is 2"
}

test_an_exercise_fails_until_it_is_repaired() {
    exits 0 learn heap-leak --handout homework
    exits 1 run homework
    says "Server.open -> HashMap"
    sed -i 's/open.remove(id)/open.remove((long) id)/' homework/Server.java
    exits 0 run homework
    exits 2 learn heap-leak --handout homework
    grep -q '(long) id);' homework/Server.java || fail "the repair was overwritten"
}

test_every_shipped_exercise_starts_out_broken() {
    local name names
    exits 0 learn
    mapfile -t names < <(awk '/\[exercise\]/ { print $2 }' log)
    for name in "${names[@]}"; do exits 0 learn "$name" --handout "exercises/$name"; done
    exits 1 run exercises
    holds '.cases | length >= 6 and all(.status == "failed" and .diagnosis)'
}

test_a_teachers_lesson_runs_and_says_when_it_is_no_longer_true() {
    exits 0 learn "$teacher"
    ! grep -q $'\e' log || fail "an escape sequence reached the terminal"
    sed 's/stdout: hello/stdout: goodbye/' "$teacher" >untrue.yaml
    exits 1 learn untrue.yaml
    says "did not go as the lesson says"
}

test_mistakes_in_a_lesson_are_shown_in_place() {
    sed 's/case: it greets/case: it greet/; s/answer: 1/answer: 3/' "$teacher" >mistaken.yaml
    exits 2 check mistaken.yaml
    says "mistaken.yaml:5:13: error: this file has no case named"
    says "mistaken.yaml:9:15: error"
    exits 2 learn nonesuch
    exits 2 learn "$ROOT/suites/stack.yaml"
    says "there is no \`lesson\`"
}

test_the_pages_step_through_the_recorded_runs() {
    exits 0 learn frames generations direct-memory "$teacher" --html pages
    browse pages/lesson-06-generations.html
    says "all is well: the longest journey has 17 stops"
    for page in 02-frames 16-direct-memory teacher; do
        browse "pages/lesson-$page.html"
        says "all is well"
    done
}

test_an_export_replaces_no_file_of_the_users() {
    mkdir pages
    echo mine >pages/index.html
    exits 2 learn frames --html pages
    [[ $(<pages/index.html) == mine ]]
}

run_tests "$@"
