/* write_samples.c: writes the result folders that the scripts beside it check with outside tools. */
#include "tests/reports/sample.h"

static bool write_hostile(void) {
    Results results = results_begin();
    sample_add_full_case(&results, sample_hostile_text, sample_hostile_text);
    for (CaseStatus status = 0; status < CASE_STATUS_COUNT; status++) {
        CaseReport *report =
            sample_add_case(&results, pool_format(&results.pool, "%d %s", status, sample_hostile_text), "java", status);
        if (report->reasons.count) report->reasons.items[0] = sample_hostile_text;
    }
    bool written = sample_write(&results, "hostile", sample_hostile_text);
    results.incomplete = true;
    results.planned++;
    written &= sample_write(&results, "incomplete", "");
    pool_free(&results.pool);
    return written;
}

static bool write_large(void) {
    enum { CASES = 10000, FAILURE_EVERY = 100 };
    Results results = results_begin();
    for (int i = 0; i < CASES; i++) {
        const char *name = pool_format(&results.pool, "case %d.", i);
        if (i % FAILURE_EVERY == FAILURE_EVERY - 1)
            sample_add_full_case(&results, name, "builtin");
        else
            sample_add_case(&results, name, "builtin", CASE_PASSED);
    }
    bool written = sample_write(&results, "large", "some output\n");
    pool_free(&results.pool);
    return written;
}

/* The fuzzer's first inputs, which must be short. */
static bool write_seeds(void) {
    Results results = {.shard = &(ShardReport){1, 2, "digest"}};
    sample_add_full_case(&results, "text", "java")->usage.items->samples.count = 3;
    bool written = sample_write(&results, "seeds", "");
    pool_free(&results.pool);
    return written;
}

int main(void) { return write_hostile() && write_large() && write_seeds() ? 0 : 1; }
