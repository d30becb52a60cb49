/* loaders.c: counts loaders and classes. */
#include "explain/analysis/loaders.h"

#include "explain/analysis/path.h"

#include <string.h>

/* The JDK gives the same name to many classes of its own, for method handles. */
enum { MOST_KINDS = 5, MOST_REPEATED = 3, LEAST_REPEATS = 5, LEAST_PERMANENT_REPEATS = 1000 };

typedef struct {
    LoaderKind kind;
    GroupId commonest;
    bool permanent;
} Tally;

static void count_loaders(const Ownership *ownership, Tally *tallies) {
    const Heap *heap = ownership->heap;
    bool *is_loader = BULK_NEW(bool, heap->types.count);
    for (size_t i = 0; i < heap->types.count; i++)
        is_loader[i] = heap_extends(&heap->types.items[i], "java.lang.ClassLoader");
    for (Node node = 1; node < heap->ids.count; node++) {
        if (!is_loader[heap->objects[node].type] || ownership->is_ballast[node]) continue;
        Tally *tally = &tallies[heap_type_of(heap, node)->family];
        GroupId group = ownership->group_of[node];
        tally->kind.name = heap_type_of(heap, node)->name;
        tally->kind.live += group != 0;
        tally->kind.dead += group == 0;
        if (group) tally->kind.heap_bytes += ownership->retained[node];
        if (ownership->groups.items[group].count > ownership->groups.items[tally->commonest].count)
            tally->commonest = group;
    }
    free(is_loader);
}

static void count_classes(const Ownership *ownership, LoaderSurvey *survey, Tally *tallies, Share *families) {
    const Heap *heap = ownership->heap;
    FOR_EACH (type, heap->types) {
        if (type->kind != KIND_INSTANCE || (type->loader && !ownership->group_of[type->loader])) continue;
        Tally *tally = &tallies[heap_type_of(heap, type->loader)->family];
        survey->classes++;
        tally->kind.classes++;
        tally->permanent |= type->permanent;
        Share *family = &families[type->family];
        family->name = heap->types.items[type->family].name;
        if (++family->count >= (type->permanent ? LEAST_PERMANENT_REPEATS : LEAST_REPEATS))
            family->bytes = family->count; /* to rank it */
    }
}

static void weigh_loaders(const Ownership *ownership, LoaderSurvey *survey, Tally *tallies) {
    FOR_EACH (size, ownership->heap->testimony.loaders) {
        Node loader = heap_find(ownership->heap, size->id);
        if (ownership->is_ballast[loader])
            survey->ballast_bytes += size->bytes;
        else
            tallies[heap_type_of(ownership->heap, loader)->family].kind.bytes += size->bytes;
    }
}

static int compare_kinds(const void *left, const void *right) {
    const LoaderKind *a = left, *b = right;
    if (a->bytes != b->bytes) return a->bytes < b->bytes ? 1 : -1;
    return a->classes != b->classes ? (a->classes < b->classes ? 1 : -1) : strcmp(a->name, b->name);
}

LoaderSurvey loaders_survey(Pool *pool, const Ownership *ownership) {
    size_t types = ownership->heap->types.count;
    Tally *tallies = BULK_NEW(Tally, types);
    Share *families = BULK_NEW(Share, types);
    LoaderSurvey survey = {0};
    tallies[TYPE_OF_CLASSES].kind = (LoaderKind){.name = "the boot loader", .live = 1}; /* node 0 has that type */
    count_loaders(ownership, tallies);
    count_classes(ownership, &survey, tallies, families);
    weigh_loaders(ownership, &survey, tallies);
    for (Tally *tally = tallies; tally < tallies + types; tally++) {
        if (!tally->kind.name || (!tally->kind.classes && !tally->kind.dead)) continue;
        if (!tally->permanent && tally->commonest) tally->kind.path = path_describe(pool, ownership, tally->commonest);
        *LIST_ADD(pool, survey.kinds) = tally->kind;
    }
    LIST_SORT(survey.kinds, compare_kinds);
    if (survey.kinds.count > MOST_KINDS) survey.kinds.count = MOST_KINDS;
    survey.repeated = holders_largest(pool, families, types, MOST_REPEATED);
    free(tallies);
    free(families);
    return survey;
}
