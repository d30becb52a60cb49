#include "harness/run/counting.h"

#include "harness/support/place.h"
#include "harness/support/str.h"
#include "harness/support/units.h"
#include "vm/include/spillway_counters.h"

#include <inttypes.h>

_Static_assert((int)COUNTER_FAULTED_HANDLER == (int)SPILLWAY_COUNT_FAULTED_HANDLER, "the two list the same kinds");

typedef struct {
    Pool *pool;
    const Job *job;
    const RunOptions *options;
    const char *test;
    Coverage coverage;
} Reading;

bool counting_applies(const Job *job, const RunOptions *options) {
    return options->coverage && job_will_launch(job) && job->vm->vendor->inspects;
}

static const char *folder_of(Pool *pool, const Job *job) {
    return pool_format(pool, "%s/counters-%" PRId64, place_temporary(), job->order);
}

bool counting_add_flags(Pool *pool, const Job *job, const RunOptions *options, TextList *command) {
    TextList counted = {0};
    if (job->build) str_add(pool, &counted, disk_join(pool, job->build->folder, BUILD_CLASSES));
    if (options->source_path.count) str_add_all(pool, &counted, job->c->program.classpath);
    STR_ADDF(pool, command, "-XX:SpillwayCountersFolder=%s", folder_of(pool, job));
    STR_ADDF(pool, command, "-XX:SpillwayCountedPath=%s", text_join(pool, counted, ":"));
    return disk_make_folders(pool, folder_of(pool, job));
}

/* `name` is a package's path and a file's name. Of two files of that name, the one in that package's folder wins. */
static const char *find_own_source(const Reading *r, const char *name) {
    const char *found = NULL, *ending = pool_format(r->pool, "/%s", name);
    for (size_t i = 0; r->job->build && i < r->job->build->sources.count; i++) {
        const SourceReport *source = &r->job->build->sources.items[i];
        const char *path = r->job->c->program.sources.items[i].path;
        if (!str_equal(disk_name_of(source->name), disk_name_of(name))) continue;
        if (!found || (path && str_ends(path, ending)))
            found = path ? disk_resolve(r->pool, path) : coverage_inline_path(r->pool, source);
    }
    return found;
}

static const char *find_source(const Reading *r, const char *name) {
    const char *own = find_own_source(r, name);
    if (own) return own;
    FOR_EACH (root, r->options->source_path) {
        const char *path = disk_resolve(r->pool, pool_format(r->pool, "%s/%s", *root, name));
        if (path && !disk_is_folder(path)) return path;
    }
    return NULL;
}

/* The program could have written to the file, so nothing in it is trusted. */
static void read_counters(Reading *r, Bytes file) {
    const SpillwayCountersHeader *header = (const SpillwayCountersHeader *)file.data;
    if (file.length < sizeof *header ||
        file.length != sizeof *header + header->counter_count * sizeof(SpillwayCounter) + header->text_bytes)
        return;
    const SpillwayCounter *first = (const SpillwayCounter *)(header + 1), *end = first + header->counter_count;
    const char *texts = (const char *)end;
    CoverageRecord *record = NULL;
    for (const SpillwayCounter *c = first; c < end; c++) {
        if (c->source >= header->text_bytes || c->method >= header->text_bytes || c->kind >= SPILLWAY_COUNT_KINDS)
            return;
        if (c == first || c->source != c[-1].source) {
            const char *source = find_source(r, texts + c->source);
            record = source ? LIST_ADD(r->pool, r->coverage.records) : NULL;
            if (record) *record = (CoverageRecord){.test = r->test, .source = source};
        }
        const char *name = c->kind == SPILLWAY_COUNT_METHOD ? texts + c->method : NULL;
        if (record)
            *LIST_ADD(r->pool, record->counters) = (Counter){c->kind, c->line, c->site, c->outcome, name, c->count};
    }
}

static void keep(Results *results, Coverage coverage) {
    Pool *pool = &results->pool;
    if (!results->coverage) results->coverage = POOL_NEW(pool, Coverage);
    FOR_EACH (record, coverage.records) {
        CoverageRecord *kept = LIST_ADD(pool, results->coverage->records);
        *kept = (CoverageRecord){.test = pool_copy(pool, record->test), .source = pool_copy(pool, record->source)};
        FOR_EACH (counter, record->counters) {
            Counter *copy = LIST_ADD(pool, kept->counters);
            *copy = *counter;
            copy->name = pool_copy(pool, counter->name);
        }
    }
}

void counting_collect(Results *results, const Job *job, const RunOptions *options, CaseReport *report) {
    Pool scratch = {0};
    Reading reading = {&scratch, job, options, coverage_test_name(&scratch, report), {{0}}};
    TextList paths = {0};
    disk_list(&scratch, folder_of(&scratch, job), &paths);
    FOR_EACH (path, paths)
        if (str_ends(*path, SPILLWAY_COUNTERS_SUFFIX)) read_counters(&reading, disk_read(&scratch, *path, 1024 * MIB));
    if (reading.coverage.records.count)
        keep(results, coverage_by_test(&scratch, &reading.coverage));
    else
        str_add(&results->pool, &report->notes,
                "no coverage: none of its classes has both line numbers and a source; see --source-path");
    disk_remove_tree(folder_of(&scratch, job));
    pool_free(&scratch);
}
