/* html_data.c: beside the keys of results.json, the page gets `vms`, `rows`, `texts` and `files`.
 * Sources and outputs are numbers in `texts`, so that a text shared by many cases is there once. */
#include "reports/html_data.h"

#include "reports/artifact.h"
#include "reports/describe.h"
#include "reports/results_json.h"

#include <string.h>

/* A case is shown in full detail until there are FULL_CASES of its sort (failing or not); then they share. */
enum { FULL_CASES = 200, FULL_SAMPLES = 400, FULL_OUTPUT = 32 * 1024, LEAST_SHARE = 25, LONGEST_SOURCE = 4 << 20 };

typedef struct {
    const View *view;
    json_t *texts, *text_numbers;
    json_t *inline_sources; /* numbers in `texts`, by coverage path */
    json_t *records;        /* arrays of indexes into view->by_test, by test name */
    size_t failures;
} Builder;

static json_t *text_entry(Builder *builder, const char *text) {
    if (!text) return json_null();
    if (!json_object_get(builder->text_numbers, text)) {
        json_object_set_new_nocheck(builder->text_numbers, text,
                                    json_integer((json_int_t)json_array_size(builder->texts)));
        json_array_append_new(builder->texts, results_json_text(text));
    }
    return json_incref(json_object_get(builder->text_numbers, text));
}

static size_t share_of(const Builder *builder, const CaseReport *report, size_t full) {
    size_t all = builder->view->results->cases.count;
    size_t peers = results_is_failure(report->status) ? builder->failures : all;
    if (peers <= FULL_CASES) return full;
    return peers > FULL_CASES * LEAST_SHARE ? full / LEAST_SHARE : full * FULL_CASES / peers;
}

/* Keeps the lowest and highest sample of each stretch, so that peaks survive. */
static UsageSeries thin_series(Pool *pool, const UsageSeries *series, size_t most) {
    if (series->samples.count <= most) return *series;
    UsageSeries thin = {.region = series->region, .limit = series->limit};
    const UsageSample *samples = series->samples.items;
    size_t count = series->samples.count, stretch = 2 * count / most + 1;
    *LIST_ADD(pool, thin.samples) = samples[0];
    for (size_t start = 0; start < count; start += stretch) {
        size_t low = start, high = start;
        for (size_t i = start; i < start + stretch && i < count; i++) {
            if (samples[i].used < samples[low].used) low = i;
            if (samples[i].used > samples[high].used) high = i;
        }
        *LIST_ADD(pool, thin.samples) = samples[low < high ? low : high];
        *LIST_ADD(pool, thin.samples) = samples[low < high ? high : low];
    }
    *LIST_ADD(pool, thin.samples) = samples[count - 1];
    return thin;
}

static CaseReport thin_case(const Builder *builder, const CaseReport *report) {
    Pool *pool = builder->view->scratch;
    size_t most = share_of(builder, report, FULL_SAMPLES), stride = report->marks.count / most + 1, collections = 0;
    CaseReport thin = *report;
    thin.reasons = describe_other_reasons(pool, report);
    memset(&thin.usage, 0, sizeof thin.usage);
    memset(&thin.marks, 0, sizeof thin.marks);
    FOR_EACH (series, report->usage) *LIST_ADD(pool, thin.usage) = thin_series(pool, series, most);
    FOR_EACH (mark, report->marks)
        if (mark->kind != MARK_COLLECTION || collections++ % stride == 0) *LIST_ADD(pool, thin.marks) = *mark;
    return thin;
}

static json_t *counters_json(const CoverageRecord *record) {
    json_t *counters = json_array();
    FOR_EACH (counter, record->counters)
        json_array_append_new(counters, json_pack("[iIII]", (int)counter->kind, (json_int_t)counter->line,
                                                  (json_int_t)counter->site, (json_int_t)counter->count));
    return counters;
}

static void fill_source(Builder *builder, const CaseReport *report, const SourceReport *source, json_t *json) {
    const View *view = builder->view;
    json_object_set_new(json, "text", text_entry(builder, source->text));
    if (!view->by_test.records.count) return;
    const char *path = coverage_inline_path(view->scratch, source);
    json_object_set_new(builder->inline_sources, path, text_entry(builder, source->text));
    json_t *indexes = json_object_get(builder->records, coverage_test_name(view->scratch, report));
    for (size_t i = 0; i < json_array_size(indexes); i++) {
        const CoverageRecord *record = &view->by_test.records.items[json_integer_value(json_array_get(indexes, i))];
        if (strcmp(record->source, path) == 0 || strcmp(basename(record->source), source->name) == 0)
            json_object_set_new(json, "counters", counters_json(record));
    }
}

static void fill_case(Builder *builder, const CaseReport *report, json_t *json) {
    for (size_t i = 0; i < report->sources.count; i++)
        fill_source(builder, report, &report->sources.items[i], json_array_get(json_object_get(json, "sources"), i));
    for (size_t i = 0; i < report->outputs.count; i++) {
        Pool pool = {0};
        const char *path = pool_format(&pool, "%s/%s", builder->view->folder, report->outputs.items[i].path);
        json_object_set_new(json_array_get(json_object_get(json, "outputs"), i), "text",
                            text_entry(builder, artifact_excerpt(&pool, path, share_of(builder, report, FULL_OUTPUT))));
        pool_free(&pool);
    }
}

static void index_records(Builder *builder) {
    const Coverage *coverage = &builder->view->by_test;
    for (size_t i = 0; i < coverage->records.count; i++) {
        const char *test = coverage->records.items[i].test;
        if (!json_object_get(builder->records, test)) json_object_set_new_nocheck(builder->records, test, json_array());
        json_array_append_new(json_object_get(builder->records, test), json_integer((json_int_t)i));
    }
}

/* Only Java sources are read: the paths in merged results could otherwise pull any file into the page. */
static json_t *source_text(Builder *builder, const char *path) {
    json_t *known = json_object_get(builder->inline_sources, path);
    if (known) return json_incref(known);
    const char *extension = strrchr(path, '.');
    size_t length = 0;
    const char *text =
        extension && strcmp(extension, ".java") == 0 ? artifact_read(builder->view->scratch, path, &length) : NULL;
    return text_entry(builder, length <= LONGEST_SOURCE ? text : NULL);
}

static json_t *files_json(Builder *builder) {
    json_t *files = json_array();
    FOR_EACH (record, builder->view->by_source.records) {
        CoverageTotals totals = coverage_record_totals(record);
        json_array_append_new(files, json_pack("{sosososo}", "path", results_json_text(record->source), "text",
                                               source_text(builder, record->source), "totals",
                                               results_json_totals(&totals), "counters", counters_json(record)));
    }
    return files;
}

/* Each row lists its case's index for each VM, or null. */
static void add_grid(json_t *data, const View *view) {
    json_t *rows = json_array();
    FOR_EACH (row, view->grid.rows) {
        json_t *cells = json_array();
        FOR_EACH (vm, view->grid.vms) {
            const CaseReport *report = grid_cell(row, *vm);
            json_array_append_new(cells, report ? json_integer(report - view->results->cases.items) : json_null());
        }
        json_array_append_new(rows, cells);
    }
    json_object_set_new(data, "vms", results_json_texts(view->grid.vms));
    json_object_set_new(data, "rows", rows);
}

json_t *html_data(const View *view) {
    const Results *results = view->results;

    Builder builder = {view, json_array(), json_object(), json_object(), json_object(), results_failures(results)};
    index_records(&builder);
    Results thin = *results;
    memset(&thin.cases, 0, sizeof thin.cases);
    FOR_EACH (report, results->cases) *LIST_ADD(view->scratch, thin.cases) = thin_case(&builder, report);

    json_t *data = results_to_json(&thin);
    for (size_t i = 0; i < results->cases.count; i++)
        fill_case(&builder, &results->cases.items[i], json_array_get(json_object_get(data, "cases"), i));
    add_grid(data, view);
    json_object_set_new(data, "files", files_json(&builder));
    json_object_set_new(data, "texts", builder.texts);
    json_decref(builder.text_numbers);
    json_decref(builder.inline_sources);
    json_decref(builder.records);
    return data;
}
