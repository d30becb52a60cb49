/* compare.c: matches the cases of two runs, and names each change. */
#include "reports/compare.h"

#include "reports/describe.h"
#include "reports/grid.h"
#include "reports/text.h"

#include <jansson.h>
#include <string.h>

typedef struct {
    Pool *pool;
    const Results *before, *after;
    TextList old_vms, new_vms;   /* those that only one run has */
    const CaseReport **partners; /* for each case of `after` */
    bool *taken;                 /* for each case of `before` */
} Matcher;

static size_t index_of(TextList list, const char *text) {
    size_t i = 0;
    while (i < list.count && strcmp(list.items[i], text) != 0) i++;
    return i;
}

static TextList only_in(Pool *pool, TextList these, TextList others) {
    TextList only = {0};
    FOR_EACH (text, these)
        if (index_of(others, *text) == others.count) *LIST_ADD(pool, only) = *text;
    return only;
}

static const char *key_of(const Matcher *matcher, const CaseReport *report, bool whole_path) {
    CaseReport key = {
        .file = whole_path ? report->file : basename(report->file), .name = report->name, .vm = report->vm};
    size_t renamed = index_of(matcher->new_vms, report->vm);
    if (renamed < matcher->new_vms.count && renamed < matcher->old_vms.count) key.vm = matcher->old_vms.items[renamed];
    return results_case_identity(matcher->pool, &key);
}

static void match(Matcher *matcher, bool whole_path) {
    json_t *waiting = pool_require(json_object()); /* by key, the unmatched cases of `before`, the last one first */
    for (size_t i = matcher->before->cases.count; i-- > 0;) {
        if (matcher->taken[i]) continue;
        const char *key = key_of(matcher, &matcher->before->cases.items[i], whole_path);
        if (!json_object_get(waiting, key)) json_object_set_new_nocheck(waiting, key, json_array());
        json_array_append_new(json_object_get(waiting, key), json_integer((json_int_t)i));
    }
    for (size_t i = 0; i < matcher->after->cases.count; i++) {
        json_t *queue = json_object_get(waiting, key_of(matcher, &matcher->after->cases.items[i], whole_path));
        if (matcher->partners[i] || !json_array_size(queue)) continue;
        size_t last = json_array_size(queue) - 1, partner = json_integer_value(json_array_get(queue, last));
        json_array_remove(queue, last);
        matcher->taken[partner] = true;
        matcher->partners[i] = &matcher->before->cases.items[partner];
    }
    json_decref(waiting);
}

static ChangeKind kind_of(const CaseReport *before, const CaseReport *after) {
    if (!after) return CHANGE_REMOVED;
    if (!before) return results_is_failure(after->status) ? CHANGE_NEW_FAILURE : CHANGE_ADDED;
    if (before->status == after->status) return CHANGE_NONE;
    if (before->status == CASE_PASSED) return CHANGE_REGRESSION;
    if (after->status == CASE_PASSED && before->status != CASE_SKIPPED) return CHANGE_FIX;
    return results_is_failure(after->status) && !results_is_failure(before->status) ? CHANGE_NEW_FAILURE : CHANGE_OTHER;
}

static void record(Pool *pool, Comparison *comparison, const CaseReport *before, const CaseReport *after) {
    Change change = {kind_of(before, after), before, after};
    *LIST_ADD(pool, comparison->changes) = change;
    comparison->of[change.kind]++;
    comparison->shared += before && after;
}

Comparison compare_results(Pool *pool, const Results *before, const Results *after) {
    TextList old_vms = grid_of(pool, before).vms, new_vms = grid_of(pool, after).vms;
    Matcher matcher = {.pool = pool,
                       .before = before,
                       .after = after,
                       .old_vms = only_in(pool, old_vms, new_vms),
                       .new_vms = only_in(pool, new_vms, old_vms),
                       .partners = pool_alloc(pool, after->cases.count * sizeof *matcher.partners),
                       .taken = pool_alloc(pool, before->cases.count * sizeof *matcher.taken)};
    match(&matcher, true);
    match(&matcher, false);
    Comparison comparison = {0};
    for (size_t i = 0; i < after->cases.count; i++)
        record(pool, &comparison, matcher.partners[i], &after->cases.items[i]);
    for (size_t i = 0; i < before->cases.count; i++)
        if (!matcher.taken[i]) record(pool, &comparison, &before->cases.items[i], NULL);
    return comparison;
}

static const struct {
    const char *word, *phrase;
} wording[CHANGE_KIND_COUNT] = {
    [CHANGE_REGRESSION] = {"REGRESSED", "regressed"},
    [CHANGE_NEW_FAILURE] = {"NEW FAIL", "newly failing"},
    [CHANGE_FIX] = {"FIXED", "fixed"},
    [CHANGE_OTHER] = {"CHANGED", "changed"},
    [CHANGE_REMOVED] = {"REMOVED", "removed"},
    [CHANGE_ADDED] = {"ADDED", "added"},
    [CHANGE_NONE] = {NULL, "unchanged"},
};

static const char *status_of(const CaseReport *report) {
    return report ? results_status_names[report->status] : "absent";
}

static void put_change(FILE *stream, Pool *pool, const Change *change) {
    const CaseReport *report = change->after ? change->after : change->before;
    text_put_logged(stream, pool_format(pool, "%-10s %s  (%s): %s -> %s", wording[change->kind].word,
                                        describe_name(pool, report, true), describe_place(pool, report),
                                        status_of(change->before), status_of(change->after)));
    fputc('\n', stream);
    if (change->kind > CHANGE_NEW_FAILURE) return;
    FOR_EACH (reason, report->reasons) {
        fputs("  reason:  ", stream);
        text_put_logged(stream, *reason);
        fputc('\n', stream);
    }
}

void compare_write(FILE *stream, const Comparison *comparison) {
    Pool pool = {0};
    TextList totals = {0};
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        FOR_EACH (change, comparison->changes)
            if (change->kind == kind && wording[kind].word) put_change(stream, &pool, change);
        if (comparison->of[kind])
            *LIST_ADD(&pool, totals) = pool_format(&pool, "%zu %s", comparison->of[kind], wording[kind].phrase);
    }
    bool changed = comparison->of[CHANGE_NONE] < comparison->changes.count;
    fprintf(stream, "%s%s\n", changed ? "\n" : "", text_join(&pool, totals, ", "));
    pool_free(&pool);
}
