/* test_merge.c: shards join to the same result as one run, and anything less than all of them is refused. */
#include "reports/merge.h"
#include "reports/reports.h"
#include "reports/text.h"
#include "tests/reports/check.h"
#include "tests/reports/sample.h"

enum { CASES = 7, SHARDS = 3 };

/* With `shards` 0, the whole run. */
static void write_run(const char *folder, int index, int shards) {
    ShardReport shard = {index, shards, "digest"};
    Results results = {.started = "2027-01-31T12:00:00Z", .shard = shards ? &shard : NULL};
    for (int order = 0; order < CASES; order++) {
        if (shards && order % shards != index - 1) continue;
        results.planned = order;
        sample_add_full_case(&results, "text", pool_format(&results.pool, "vm %d", order));
    }
    results.planned = (int64_t)results.cases.count;
    assert_true(sample_write(&results, folder, "output"));
    pool_free(&results.pool);
}

static void merge_folders(const char *const *folders, size_t count, Results *merged) {
    MergePart parts[SHARDS] = {0};
    for (size_t i = 0; i < count; i++) assert_true(reports_read(&parts[i].results, parts[i].folder = folders[i]));
    assert_int_equal(merge_check(&merged->pool, parts, count).count, 0);
    OutDir *out = reports_open("out");
    assert_true(merge_join(merged, out, parts, count) && reports_write(out, merged) && outdir_close(out));
    for (size_t i = 0; i < count; i++) pool_free(&parts[i].results.pool);
}

static void shards_merge_to_the_same_reports_as_one_run(void **state) {
    static const char *const files[] = {"out/results.json",  "out/junit.xml",           "out/index.html",
                                        "out/coverage.info", "out/fault-coverage.info", "out/logs/6.txt"};
    enum { FILE_COUNT = sizeof files / sizeof *files };
    const char *whole[FILE_COUNT];
    write_run("out", 0, 0);
    for (size_t i = 0; i < FILE_COUNT; i++) whole[i] = sample_read(*state, files[i]);
    write_run("1", 1, SHARDS);
    write_run("2", 2, SHARDS);
    write_run("3", 3, SHARDS);
    Results merged = {0};
    merge_folders((const char *[]){"3", "1", "2"}, SHARDS, &merged);
    pool_free(&merged.pool);
    for (size_t i = 0; i < FILE_COUNT; i++) {
        assert_string_not_equal(whole[i], "");
        assert_string_equal(sample_read(*state, files[i]), whole[i]);
    }
}

static void runs_on_different_vms_keep_outputs_of_the_same_name_apart(void **state) {
    const char *const vms[] = {"builtin", "java"};
    for (size_t i = 0; i < 2; i++) {
        Results run = {.incomplete = i == 1};
        sample_add_full_case(&run, "text", vms[i]);
        assert_true(sample_write(&run, vms[i], vms[i]));
        pool_free(&run.pool);
    }
    Results *merged = *state;
    merge_folders(vms, 2, merged);
    assert_string_equal(sample_read(merged, "out/logs/0.txt"), "builtin");
    assert_string_equal(sample_read(merged, "out/part-2/logs/0.txt"), "java");
    assert_true(merged->incomplete);
}

static const char *problems_of(Results *results, ShardReport *first, ShardReport *second) {
    MergePart parts[] = {{"a", {.shard = first}}, {"b", {.shard = second}}};
    return text_join(&results->pool, merge_check(&results->pool, parts, 2), "; ");
}

static void shards_that_do_not_make_one_run_are_refused(void **state) {
#define SHARD(...) (&(ShardReport){__VA_ARGS__})
    assert_string_equal(problems_of(*state, SHARD(1, 3, "x"), SHARD(3, 3, "x")), "shard 2/3 is missing");
    assert_string_equal(problems_of(*state, SHARD(1, 2, "x"), SHARD(1, 2, "x")),
                        "shard 1/2 is repeated, in a and b; shard 2/2 is missing");
    assert_contains(problems_of(*state, SHARD(1, 2, "x"), SHARD(2, 3, "x")), "but b is one of 3");
    assert_contains(problems_of(*state, SHARD(1, 2, "x"), SHARD(2, 2, "y")), "different selections");
    assert_contains(problems_of(*state, NULL, SHARD(2, 2, "y")), "b is a shard, but a is a whole run");
    assert_contains(problems_of(*state, SHARD(1, INT64_MAX, "x"), SHARD(2, INT64_MAX, "x")), "is missing");
}

static void the_same_run_twice_is_refused(void **state) {
    Results *results = *state;
    sample_add_case(results, "once", "builtin", CASE_PASSED);
    MergePart parts[] = {{"a", *results}, {"b", *results}};
    assert_contains(text_join(&results->pool, merge_check(&results->pool, parts, 2), ""),
                    "case `once` on builtin is repeated");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(shards_merge_to_the_same_reports_as_one_run),
        SAMPLE_TEST(runs_on_different_vms_keep_outputs_of_the_same_name_apart),
        SAMPLE_TEST(shards_that_do_not_make_one_run_are_refused),
        SAMPLE_TEST(the_same_run_twice_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
