/* fuzz_results.c: libFuzzer target. Whatever the readers of results.json and lcov accept, every view must draw. */
#include "reports/compare.h"
#include "reports/html_data.h"
#include "reports/lcov.h"
#include "reports/merge.h"
#include "reports/results_json.h"
#include "reports/view.h"

static void draw(Results *results) {
    static void (*const views[])(FILE *, const View *) = {junit_write, tap_write, markdown_write,
                                                          github_write_annotations};
    FILE *sink = pool_require(fopen("/dev/null", "w"));
    results_sort(results);
    View view = view_of(&results->pool, results, "no-such-folder");
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) views[i](sink, &view);
    json_decref(html_data(&view));
    lcov_write(sink, &view.by_test, LCOV_EXECUTION, view.folder);
    lcov_write(sink, &view.by_test, LCOV_FAULTS, view.folder);
    Comparison comparison = compare_results(&results->pool, &(Results){0}, results);
    compare_write(sink, &comparison);
    merge_check(&results->pool, (MergePart[]){{"a", *results}, {"b", *results}}, 2);
    fclose(sink);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Results results = {0};
    if (!results_from_json(&results, (const char *)bytes, length)) draw(&results);
    pool_free(&results.pool);

    for (LcovFlavour flavour = LCOV_EXECUTION; flavour <= LCOV_FAULTS; flavour++) {
        results = (Results){.coverage = &(Coverage){0}};
        if (!lcov_read(&results.pool, results.coverage, pool_copy_bytes(&results.pool, bytes, length), flavour))
            draw(&results);
        pool_free(&results.pool);
    }
    return 0;
}
