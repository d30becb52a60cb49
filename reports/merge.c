/* merge.c: checks that parts make a whole, and joins them. */
#include "reports/merge.h"

#include "reports/artifact.h"
#include "reports/coverage.h"

#include <fts.h>
#include <inttypes.h>
#include <jansson.h>
#include <string.h>
#include <unistd.h>

enum { NAMED_MISSING_SHARDS = 20 };

#define COMPLAIN(...) (*LIST_ADD(pool, *problems) = pool_format(pool, __VA_ARGS__))

static bool same_text(const char *a, const char *b) { return a && b ? strcmp(a, b) == 0 : a == b; }

static void check_same_run(Pool *pool, TextList *problems, const MergePart *first, const MergePart *part) {
    const ShardReport *a = first->results.shard, *b = part->results.shard;
    if (!a != !b)
        COMPLAIN("%s is a shard, but %s is a whole run", (a ? first : part)->folder, (a ? part : first)->folder);
    else if (a && a->count != b->count)
        COMPLAIN("%s is one of %" PRId64 " shards, but %s is one of %" PRId64, first->folder, a->count, part->folder,
                 b->count);
    else if (a && !same_text(a->suite, b->suite))
        COMPLAIN("%s and %s are shards of different selections of cases", first->folder, part->folder);
}

static void check_each_shard_once(Pool *pool, TextList *problems, const MergePart *parts, size_t count) {
    int64_t shards = parts->results.shard->count;
    for (int64_t index = 1; index <= shards && problems->count < NAMED_MISSING_SHARDS; index++) {
        const MergePart *found = NULL;
        for (const MergePart *part = parts; part < parts + count; part++) {
            if (part->results.shard->index != index) continue;
            if (found)
                COMPLAIN("shard %" PRId64 "/%" PRId64 " is repeated, in %s and %s", index, shards, found->folder,
                         part->folder);
            found = part;
        }
        if (!found) COMPLAIN("shard %" PRId64 "/%" PRId64 " is missing", index, shards);
    }
}

static void check_each_case_once(Pool *pool, TextList *problems, const MergePart *parts, size_t count) {
    json_t *homes = pool_require(json_object());
    for (size_t i = 0; i < count && !problems->count; i++) {
        FOR_EACH (report, parts[i].results.cases) {
            const char *identity = results_case_identity(pool, report);
            const json_t *home = json_object_get(homes, identity);
            if (home && (size_t)json_integer_value(home) != i && !problems->count)
                COMPLAIN("case `%s` on %s is repeated, in %s and %s", report->name, report->vm,
                         parts[json_integer_value(home)].folder, parts[i].folder);
            json_object_set_new_nocheck(homes, identity, json_integer((json_int_t)i));
        }
    }
    json_decref(homes);
}

TextList merge_check(Pool *pool, const MergePart *parts, size_t count) {
    TextList problems = {0};
    for (size_t i = 1; i < count; i++) check_same_run(pool, &problems, parts, &parts[i]);
    if (!problems.count && parts->results.shard) check_each_shard_once(pool, &problems, parts, count);
    check_each_case_once(pool, &problems, parts, count);
    return problems;
}

static bool copy_file(OutDir *out, const char *from, const char *to) {
    Pool scratch = {0};
    size_t length;
    const char *bytes = artifact_read(&scratch, from, &length);
    bool copied = bytes ? outdir_write(out, to, bytes, length) : artifact_complain("cannot read", from);
    pool_free(&scratch);
    return copied;
}

/* An output whose name another part has used moves into a folder of its own. */
static bool copy_outputs(Pool *pool, OutDir *out, const MergePart *part, size_t number, CaseReport *report) {
    FOR_EACH (output, report->outputs) {
        const char *from = pool_format(pool, "%s/%s", part->folder, output->path);
        if (outdir_has(out, output->path)) output->path = pool_format(pool, "part-%zu/%s", number, output->path);
        if (access(from, F_OK) != 0)
            *LIST_ADD(pool, report->notes) = pool_format(pool, "%s was missing", from);
        else if (!copy_file(out, from, output->path))
            return false;
    }
    return true;
}

/* What else lies in a part's subfolders, such as the records that replay tokens name. */
static bool copy_other_files(OutDir *out, const MergePart *part) {
    FTS *tree = pool_require(
        fts_open((char *[]){(char *)part->folder, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL));
    bool copied = true;
    for (FTSENT *entry; copied && (entry = fts_read(tree));) {
        if (entry->fts_info != FTS_F || entry->fts_level < 2) continue;
        const char *relative = entry->fts_path + strlen(part->folder);
        relative += *relative == '/';
        if (outdir_is_inside(relative) && !outdir_has(out, relative))
            copied = copy_file(out, entry->fts_path, relative);
    }
    fts_close(tree);
    return copied;
}

static void join_run(Results *merged, const Results *part) {
    if (part->started && (!merged->started || strcmp(part->started, merged->started) < 0))
        merged->started = part->started;
    if (part->seconds > merged->seconds) merged->seconds = part->seconds; /* the parts ran side by side */
    merged->planned += part->planned;
    merged->incomplete |= part->incomplete || (int64_t)part->cases.count < part->planned;
    if (!part->coverage) return;
    if (!merged->coverage) merged->coverage = POOL_NEW(&merged->pool, Coverage);
    FOR_EACH (record, part->coverage->records) *LIST_ADD(&merged->pool, merged->coverage->records) = *record;
}

bool merge_join(Results *merged, OutDir *out, MergePart *parts, size_t count) {
    merged->seed = parts->results.seed;
    for (size_t i = 0; i < count; i++) {
        join_run(merged, &parts[i].results);
        FOR_EACH (report, parts[i].results.cases) {
            if (!copy_outputs(&merged->pool, out, &parts[i], i + 1, report)) return false;
            *LIST_ADD(&merged->pool, merged->cases) = *report;
        }
        if (!copy_other_files(out, &parts[i])) return false;
    }
    return true;
}
