/* test_compare.c: how the cases of two runs are matched, and what each change is called. */
#include "reports/compare.h"
#include "tests/reports/check.h"
#include "tests/reports/sample.h"

static void each_change_of_status_has_its_kind(void **state) {
    static const struct {
        CaseStatus before, after;
        ChangeKind kind;
    } rows[] = {
        {CASE_PASSED, CASE_PASSED, CHANGE_NONE},         {CASE_FAILED, CASE_FAILED, CHANGE_NONE},
        {CASE_PASSED, CASE_FAILED, CHANGE_REGRESSION},   {CASE_PASSED, CASE_ERROR, CHANGE_REGRESSION},
        {CASE_PASSED, CASE_SKIPPED, CHANGE_REGRESSION},  {CASE_PASSED, CASE_KNOWN_FAILURE, CHANGE_REGRESSION},
        {CASE_SKIPPED, CASE_FAILED, CHANGE_NEW_FAILURE}, {CASE_ERROR, CASE_PASSED, CHANGE_FIX},
        {CASE_FAILED, CASE_SKIPPED, CHANGE_OTHER},       {CASE_FAILED, CASE_ERROR, CHANGE_OTHER},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Results before = {0}, after = {0};
        sample_add_case(&before, "case", "java", rows[i].before);
        sample_add_case(&after, "case", "java", rows[i].after);
        assert_int_equal(compare_results(&after.pool, &before, &after).changes.items->kind, rows[i].kind);
        pool_free(&before.pool);
        pool_free(&after.pool);
    }
}

static void builds_and_suites_in_other_folders_are_matched(void **state) {
    Results *after = *state, before = {0};
    sample_add_case(&before, "shared", "old/bin/java", CASE_PASSED)->file = "old/suite.yaml";
    sample_add_case(&before, "shared", "builtin", CASE_FAILED)->file = "old/suite.yaml";
    sample_add_case(&before, "gone", "builtin", CASE_PASSED);
    sample_add_case(after, "shared", "builtin", CASE_PASSED);
    sample_add_case(after, "shared", "new/bin/java", CASE_FAILED);
    sample_add_case(after, "fresh", "builtin", CASE_PASSED);
    Comparison comparison = compare_results(&after->pool, &before, after);
    FILE *stream = fopen("text", "w");
    compare_write(stream, &comparison);
    fclose(stream);
    assert_string_equal(sample_read(after, "text"),
                        "REGRESSED  shared [new/bin/java]  (suite.yaml:31): passed -> failed\n"
                        "  reason:  the reason\n"
                        "FIXED      shared [builtin]  (suite.yaml:31): failed -> passed\n"
                        "REMOVED    gone [builtin]  (suite.yaml:31): passed -> absent\n"
                        "ADDED      fresh [builtin]  (suite.yaml:31): absent -> passed\n"
                        "\n1 regressed, 1 fixed, 1 removed, 1 added\n");
    pool_free(&before.pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(each_change_of_status_has_its_kind),
        SAMPLE_TEST(builds_and_suites_in_other_folders_are_matched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
