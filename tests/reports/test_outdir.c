/* test_outdir.c: `--out` never harms a file that Spillway did not write. */
#include "reports/reports.h"
#include "tests/reports/check.h"
#include "tests/reports/sample.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool exists(const char *path) { return access(path, F_OK) == 0; }

static void a_second_run_removes_its_own_old_files_and_no_others(void **state) {
    Results *results = *state;
    sample_add_full_case(results, "text", "builtin");
    assert_true(sample_write(results, "deep/out", "output"));
    sample_put("deep/out/logs/mine.txt", "mine");
    assert_true(outdir_close(reports_open("deep/out")));
    assert_string_equal(sample_read(results, "deep/out/logs/mine.txt"), "mine");
    assert_false(exists("deep/out/logs/0.txt"));
    assert_false(exists("deep/out/coverage.info"));
    assert_false(exists("deep/out/spillway-sources"));
}

static void a_folder_with_a_strangers_index_is_refused(void **state) {
    mkdir("site", 0777);
    sample_put("site/index.html", "mine");
    assert_null(reports_open("site"));
    assert_string_equal(sample_read(*state, "site/index.html"), "mine");
}

static void a_report_that_was_edited_is_kept_and_so_are_the_others(void **state) {
    assert_true(sample_write(*state, "out", ""));
    sample_put("out/summary.md", "my notes");
    assert_null(reports_open("out"));
    assert_string_equal(sample_read(*state, "out/summary.md"), "my notes");
    assert_true(exists("out/results.json"));
}

static void no_path_leads_out_of_the_folder(void **state) {
    static const char *const paths[] = {"../escaped", "a/../../escaped", "/escaped", "", "a//b",
                                        "a\nb",       "link/escaped",    "dangling"};
    OutDir *out = reports_open("out");
    assert_int_equal(symlink("..", "out/link") | symlink("../escaped", "out/dangling"), 0);
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) assert_false(outdir_write(out, paths[i], "x", 1));
    assert_true(outdir_close(out));
    assert_false(exists("escaped"));
}

static void a_forged_manifest_deletes_nothing_outside(void **state) {
    mkdir("out", 0777);
    sample_put("precious", "mine");
    assert_int_equal(symlink("..", "out/link"), 0);
    sample_put("out/.spillway-files", "- ../precious\n- link/precious\n");
    assert_true(outdir_close(reports_open("out")));
    assert_true(exists("precious"));
}

static void the_files_of_a_killed_run_are_still_known_as_ours(void **state) {
    if (fork() == 0) {
        sample_put(outdir_claim(reports_open("out"), "logs/half.txt"), "half");
        _exit(0);
    }
    wait(NULL);
    assert_true(exists("out/logs/half.txt"));
    assert_true(outdir_close(reports_open("out")));
    assert_false(exists("out/logs"));
}

static void a_run_holds_the_folder_until_it_closes_it(void **state) {
    OutDir *out = reports_open("out");
    int other = open("out", O_RDONLY);
    assert_int_equal(flock(other, LOCK_EX | LOCK_NB), -1);
    assert_true(outdir_close(out));
    assert_int_equal(flock(other, LOCK_EX | LOCK_NB), 0);
    close(other);
}

static void a_write_that_fails_leaves_the_old_file_whole(void **state) {
    OutDir *out = reports_open("out");
    assert_true(outdir_write(out, "file", "old", 3));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool written = outdir_write(out, "file", "much longer", 11);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_string_equal(sample_read(*state, "out/file"), "old");
    assert_true(outdir_close(out));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(a_second_run_removes_its_own_old_files_and_no_others),
        SAMPLE_TEST(a_folder_with_a_strangers_index_is_refused),
        SAMPLE_TEST(a_report_that_was_edited_is_kept_and_so_are_the_others),
        SAMPLE_TEST(no_path_leads_out_of_the_folder),
        SAMPLE_TEST(a_forged_manifest_deletes_nothing_outside),
        SAMPLE_TEST(the_files_of_a_killed_run_are_still_known_as_ours),
        SAMPLE_TEST(a_run_holds_the_folder_until_it_closes_it),
        SAMPLE_TEST(a_write_that_fails_leaves_the_old_file_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
