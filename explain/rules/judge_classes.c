/* judge_classes.c: tells leaking loaders from classes that are generated without end, in metaspace or PermGen. */
#include "explain/rules/judge.h"

enum { MANY_CLASSES = 500 };

const LoaderKind *judge_leaking_loaders(const Evidence *evidence) {
    FOR_EACH (kind, evidence->loaders.kinds)
        if (kind->path && (kind->live >= MANY_LOADERS || kind->classes >= MANY_CLASSES)) return kind;
    return NULL;
}

void judge_metaspace(Judge *judge) {
    const LoaderSurvey *loaders = &judge->evidence->loaders;
    const LoaderKind *kind = judge_leaking_loaders(judge->evidence);
    if (kind && kind->live >= MANY_LOADERS) {
        judge_conclude(judge, kind->path,
                       FORMAT("a class loader leak: %s of %s are alive, with %s", COUNT(kind->live, "instance"),
                              kind->name, COUNT(kind->classes, "class")));
        ADVISE("A class is unloaded only with its loader, and one reference to the loader, a class or an instance "
               "keeps them all. Drop that reference, or reuse one loader.");
    } else if (loaders->repeated.count && loaders->repeated.items->count >= MANY_CLASSES) {
        judge_conclude(judge, kind ? kind->path : judge_program_frame(judge->evidence),
                       FORMAT("classes are generated without end: %s like %s are alive",
                              COUNT(loaders->repeated.items->count, "class"), loaders->repeated.items->name));
        ADVISE("Generate each class once and cache it, or define them in loaders that can be dropped.");
    } else {
        judge_conclude(judge, NULL,
                       FORMAT("%s is too small for %s, and no loader is leaking",
                              explain_region_name(judge->verdict.region), COUNT(loaders->classes, "class")));
        ADVISE("Raise -XX:%s.", judge->verdict.region == EXPLAIN_PERMGEN ? "MaxPermSize" : "MaxMetaspaceSize");
    }
}

void judge_permgen(Judge *judge) {
    uint64_t metadata = 0, pool = judge->evidence->intern.bytes;
    FOR_EACH (kind, judge->evidence->loaders.kinds) metadata += kind->bytes;
    bool holds_the_pool = judge->evidence->testimony->refusal.used >= metadata + pool / 2;
    if (!holds_the_pool || judge_leaking_loaders(judge->evidence) || !judge_blames_intern_pool(judge, pool))
        judge_metaspace(judge);
}
