/* test_views.c: what the console and the report files say. formats.sh checks their syntax with outside tools. */
#include "reports/console.h"
#include "reports/reports.h"
#include "reports/results_json.h"
#include "reports/text.h"
#include "tests/reports/check.h"
#include "tests/reports/sample.h"

#include <stdlib.h>

static const char *console_text(Results *results, size_t vms, bool terminal) {
    FILE *stream = fopen("console.txt", "w");
    Console console = console_open(stream, "out", results->cases.count, vms);
    console.terminal = terminal;
    FOR_EACH (report, results->cases) console_case(&console, report);
    console_summary(&console, results);
    fclose(stream);
    return sample_read(results, "console.txt");
}

static void a_pass_takes_one_line_and_a_failure_says_how_to_see_it_again(void **state) {
    Results *results = *state;
    Pool *pool = &results->pool;
    sample_add_case(results, "fine", "builtin", CASE_PASSED);
    CaseReport *report = sample_add_case(results, "broken", "builtin", CASE_FAILED);
    *LIST_ADD(pool, report->faults) = (FaultReport){"exhaust heap", false, "put was called 3 times"};
    *LIST_ADD(pool, report->checks) = (CheckReport){"exit", "0", "0", true};
    *LIST_ADD(pool, report->checks) = (CheckReport){"region", "heap", "direct", false};
    *LIST_ADD(pool, report->outputs) = (OutputReport){"stdout", "broken.txt"};
    report->rerun = "spillway run suite.yaml";
    assert_string_equal(console_text(results, 1, false),
                        "PASS   0.04s  fine\n"
                        "FAIL   0.04s  broken  (suite.yaml:31)\n"
                        "  reason:    the reason\n"
                        "  fault:     exhaust heap: never fired (put was called 3 times)\n"
                        "  expected:  region: heap\n"
                        "  observed:  region: direct\n"
                        "  output:    out/broken.txt\n"
                        "  rerun:     spillway run suite.yaml\n"
                        "\n2 cases: 1 passed, 1 failed, in 0.00s\n"
                        "report: out/index.html\n");
}

static void one_effect_is_shown_at_three_sites_and_counted_at_the_rest(void **state) {
    Results *results = *state;
    SweepReport sweep = {.points = 6, .tried = 6};
    sample_add_case(results, "swept", "builtin", CASE_FAILED)->sweep = &sweep;
    for (int site = 1; site <= 6; site++)
        *LIST_ADD(&results->pool, sweep.findings) =
            (FindingReport){.kind = "verify",
                            .detail = site < 6 ? "busy" : "torn",
                            .count = 1,
                            .signature = pool_format(&results->pool, "site %d", site)};
    const char *text = console_text(results, 1, false);
    assert_contains(
        text, "signature: site 3\n  finding:   verify after a fault in a region, at 1 point\n  |          torn\n");
    assert_contains(text, "faults at 2 more sites had the same effects");
}

static void several_vms_get_a_table(void **state) {
    sample_add_case(*state, "first", "builtin", CASE_PASSED);
    sample_add_case(*state, "first", "java", CASE_FAILED);
    sample_add_case(*state, "second", "java", CASE_SKIPPED);
    assert_contains(console_text(*state, 2, false),
                    "VM 1: builtin\nVM 2: java\n\nVM 1   VM 2   case\nPASS   FAIL   first\n-      SKIP   second\n");
}

static void a_case_that_ran_twice_does_not_hide_its_failure_in_the_table(void **state) {
    sample_add_case(*state, "flaky", "builtin", CASE_PASSED);
    sample_add_case(*state, "flaky", "java", CASE_PASSED);
    sample_add_case(*state, "flaky", "builtin", CASE_FAILED);
    assert_contains(console_text(*state, 2, false), "PASS   PASS   flaky\nFAIL   -      flaky\n");
}

static void a_terminal_gets_a_progress_line_that_is_erased(void **state) {
    sample_add_case(*state, "first", "builtin", CASE_FAILED);
    sample_add_case(*state, "second", "builtin", CASE_PASSED);
    assert_contains(console_text(*state, 1, true), "] 1/2, 1 failed  \033[?7h\r\033[KPASS");
}

static void no_color_turns_off_colour_on_a_terminal(void **state) {
    FILE *terminal = fopen("/dev/ptmx", "r+");
    assert_non_null(terminal);
    setenv("TERM", "xterm", 1);
    setenv("NO_COLOR", "", 1);
    assert_true(console_open(terminal, "out", 1, 1).colour);
    setenv("NO_COLOR", "1", 1);
    assert_false(console_open(terminal, "out", 1, 1).colour);
    fclose(terminal);
}

static void hostile_text_cannot_steer_a_terminal_or_a_workflow(void **state) {
    Results *results = *state;
    sample_add_full_case(results, sample_hostile_text, sample_hostile_text);
    sample_add_case(results, "::error::x", "::error::x", CASE_SKIPPED);
    const char *text = console_text(results, 2, false);
    assert_null(strpbrk(text, "\033\a\r\xff"));
    assert_lacks(text, "##[");
    TextList lines = text_lines(&results->pool, text);
    FOR_EACH (line, lines) assert_int_not_equal(strncmp(*line + strspn(*line, " "), "::", 2), 0);
}

static void github_gets_one_annotation_at_the_line_of_each_failure(void **state) {
    sample_add_case(*state, "fine", "builtin", CASE_PASSED);
    sample_add_case(*state, "a::b,c\n100%", "builtin", CASE_FAILED)->why = "50%\r";
    setenv("GITHUB_ACTIONS", "true", 1);
    const char *text = console_text(*state, 1, false);
    unsetenv("GITHUB_ACTIONS");
    assert_contains(text, "\n::error file=suite.yaml,line=31,title=a%3A%3Ab%2Cc\\n100%25::"
                          "reason:    the reason%0Awhy:       50%25\\x0d\n\n");
}

static void results_read_back_give_the_same_reports(void **state) {
    static const char *const files[] = {"results.json", "junit.xml",     "results.tap",        "summary.md",
                                        "index.html",   "coverage.info", "fault-coverage.info"};
    enum { FILE_COUNT = sizeof files / sizeof *files };
    Results *results = *state, again = {0};
    sample_add_full_case(results, "caf\xc3\xa9 <&>", "builtin");
    sample_add_case(results, "other", "java", CASE_KNOWN_FAILURE);
    assert_true(sample_write(results, "out", "output"));
    const char *before[FILE_COUNT];
    for (size_t i = 0; i < FILE_COUNT; i++)
        before[i] = sample_read(results, pool_format(&results->pool, "out/%s", files[i]));
    assert_true(reports_read(&again, "out"));
    assert_true(sample_write(&again, "out", "output"));
    for (size_t i = 0; i < FILE_COUNT; i++) {
        assert_string_not_equal(before[i], "");
        assert_string_equal(sample_read(results, pool_format(&results->pool, "out/%s", files[i])), before[i]);
    }
    pool_free(&again.pool);
}

static void a_checkpoint_is_marked_incomplete_in_every_report(void **state) {
    Results *results = *state;
    sample_add_case(results, "fine", "builtin", CASE_PASSED);
    results->planned = 3;
    OutDir *out = reports_open("out");
    assert_true(reports_checkpoint(out, results));
    assert_true(outdir_close(out));
    assert_false(results->incomplete);
    assert_contains(sample_read(results, "out/results.json"), "\"incomplete\": true");
    assert_contains(sample_read(results, "out/junit.xml"), "errors=\"1\"");
    assert_contains(sample_read(results, "out/results.tap"), "Bail out! the run is incomplete: 1 of 3 cases finished");
    assert_contains(sample_read(results, "out/summary.md"), "the run is incomplete");
}

static void bad_results_are_refused_with_the_place_and_the_cause(void **state) {
#define WITH_CASE(rest) "{\"format\": 1, \"cases\": [{\"file\": \"f\", \"name\": \"n\", \"vm\": \"v\"" rest "}]}"
    static const char *const rows[][2] = {
        {"{\"format\": 1, \"cas", "line 1, column"},
        {"{\"format\": 2, \"cases\": []}", "format 1"},
        {"{\"format\": 1}", ".cases is missing"},
        {WITH_CASE(""), ".cases[0].status is missing"},
        {WITH_CASE(", \"status\": \"green\""), ".cases[0].status has an unknown value"},
        {WITH_CASE(", \"status\": \"passed\", \"tags\": [1]"), ".cases[0].tags[0] is not text"},
        {WITH_CASE(", \"status\": \"passed\", \"outputs\": [{\"stream\": \"s\", \"path\": \"../x\"}]"), "leads out"},
        {"{\"format\": 1, \"cases\": [], \"shard\": {\"index\": 3, \"count\": 2}}", ".shard.index"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Results results = {0};
        assert_contains(results_from_json(&results, rows[i][0], strlen(rows[i][0])), rows[i][1]);
        pool_free(&results.pool);
    }
}

static void any_bytes_become_valid_utf8_without_controls(void **state) {
    static const char interesting[] = "a\0\n\x1b\x7f\x80\x9f\xbf\xc0\xc2\xe0\xed\xef\xf0\xf4\xf5\xa0\x90";
    Results *results = *state;
    unsigned seed = 1;
    for (int round = 0; round < 20000; round++) {
        char bytes[6];
        for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = interesting[rand_r(&seed) % (sizeof interesting - 1)];
        const char *text = text_from_bytes(&results->pool, bytes, sizeof bytes, TEXT_LINE);
        json_t *string = json_string(text); /* Jansson checks the encoding */
        assert_non_null(string);
        json_decref(string);
        assert_null(strpbrk(text, "\n\x1b\x7f"));
        assert_string_equal(text_as(&results->pool, text, TEXT_LINE), text);
    }
}

int main(void) {
    unsetenv("GITHUB_ACTIONS");
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(a_pass_takes_one_line_and_a_failure_says_how_to_see_it_again),
        SAMPLE_TEST(one_effect_is_shown_at_three_sites_and_counted_at_the_rest),
        SAMPLE_TEST(several_vms_get_a_table),
        SAMPLE_TEST(a_case_that_ran_twice_does_not_hide_its_failure_in_the_table),
        SAMPLE_TEST(a_terminal_gets_a_progress_line_that_is_erased),
        SAMPLE_TEST(no_color_turns_off_colour_on_a_terminal),
        SAMPLE_TEST(hostile_text_cannot_steer_a_terminal_or_a_workflow),
        SAMPLE_TEST(github_gets_one_annotation_at_the_line_of_each_failure),
        SAMPLE_TEST(results_read_back_give_the_same_reports),
        SAMPLE_TEST(a_checkpoint_is_marked_incomplete_in_every_report),
        SAMPLE_TEST(bad_results_are_refused_with_the_place_and_the_cause),
        SAMPLE_TEST(any_bytes_become_valid_utf8_without_controls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
