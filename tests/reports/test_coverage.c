/* test_coverage.c: counters add up, survive lcov's format, and are held to a floor. */
#include "reports/lcov.h"
#include "tests/reports/check.h"
#include "tests/reports/sample.h"

#include <unistd.h>

static const char two_tests[] = "TN:b\nSF:/src/A.java\nFN:1,A.run()V\nFNDA:2,A.run()V\nBRDA:2,0,0,1\nBRDA:2,0,1,-\n"
                                "DA:2,1\nDA:3,0\nDA:4,0\nend_of_record\n"
                                "TN:a\r\nSF:/src/A.java\r\nDA:3,5,checksum\r\nend_of_record\r\n";

static Coverage parse(Results *results, const char *text) {
    Coverage coverage = {0};
    assert_null(lcov_read(&results->pool, &coverage, text, LCOV_EXECUTION));
    return coverage;
}

static void equal_counters_add_up_and_tests_stay_apart(void **state) {
    Results *results = *state;
    Coverage coverage = parse(results, pool_format(&results->pool, "%s%s", two_tests, two_tests));
    results->coverage = &coverage;
    assert_true(sample_write(results, "out", ""));
    assert_string_equal(
        sample_read(results, "out/coverage.info"),
        "TN:a\nSF:/src/A.java\nFNF:0\nFNH:0\nBRF:0\nBRH:0\nDA:3,10\nLF:1\nLH:1\nend_of_record\n"
        "TN:b\nSF:/src/A.java\nFN:1,A.run()V\nFNDA:4,A.run()V\nFNF:1\nFNH:1\n"
        "BRDA:2,0,0,2\nBRDA:2,0,1,0\nBRF:2\nBRH:1\nDA:2,2\nDA:3,0\nDA:4,0\nLF:3\nLH:1\nend_of_record\n");
    assert_contains(sample_read(results, "out/summary.md"),
                    "lines 66.6% (2 of 3), branches 50.0% (1 of 2), methods 100.0% (1 of 1).");
}

static void no_counters_leave_no_file(void **state) {
    Results *results = *state;
    results->coverage = &(Coverage){0};
    assert_true(sample_write(results, "out", ""));
    assert_int_equal(access("out/coverage.info", F_OK), -1);
    assert_lacks(sample_read(results, "out/results.json"), "coverage");
}

static const char *shortfall(Results *results, const Coverage *coverage, const char *text) {
    CoverageFloor floor = {0};
    assert_null(coverage_parse_floor(&floor, text));
    return coverage_shortfall(&results->pool, coverage, &floor);
}

static void a_floor_is_met_exactly_or_missed_with_the_figures(void **state) {
    Coverage coverage = parse(*state, two_tests);
    assert_null(shortfall(*state, &coverage, "66.6,branches=50%,methods=100"));
    assert_contains(shortfall(*state, &coverage, "67"), "lines 66.6% (2 of 3), and 67% is required");
}

static void nothing_to_measure_does_not_meet_a_floor(void **state) {
    Coverage coverage = parse(*state, two_tests);
    assert_contains(shortfall(*state, &coverage, "faults=1"), "faults not measured");
    assert_contains(shortfall(*state, NULL, "1"), "lines not measured");
}

static void a_bad_floor_is_refused(void **state) {
    static const char *const floors[] = {"", "101", "-1", "nan", "80,", "lines=", "line=80", "80 percent"};
    for (size_t i = 0; i < sizeof floors / sizeof *floors; i++)
        assert_non_null(coverage_parse_floor(&(CoverageFloor){0}, floors[i]));
}

static void a_damaged_tracefile_is_refused(void **state) {
    static const char *const rows[][2] = {
        {"DA:1,1\n", "line 1"},
        {"SF:A\nDA:1\nend_of_record\n", "line 2"},
        {"SF:A\nDA:1,-5\nend_of_record\n", "line 2"},
        {"SF:A\nFNDA:1,unknown\nend_of_record\n", "line 2"},
        {"SF:A\nSF:B\n", "line 2"},
        {"SF:A\nDA:1,1\n", "middle of a record"},
    };
    Results *results = *state;
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        assert_contains(lcov_read(&results->pool, &(Coverage){0}, rows[i][0], LCOV_EXECUTION), rows[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(equal_counters_add_up_and_tests_stay_apart),
        SAMPLE_TEST(no_counters_leave_no_file),
        SAMPLE_TEST(a_floor_is_met_exactly_or_missed_with_the_figures),
        SAMPLE_TEST(nothing_to_measure_does_not_meet_a_floor),
        SAMPLE_TEST(a_bad_floor_is_refused),
        SAMPLE_TEST(a_damaged_tracefile_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
