#include "vm/jvmti/heap_search.h"

#include "vm/jvmti/tags.h"

Tagged heap_search_tagged(Env *env, Object *object) {
    if (!object) return (Tagged){0};
    return (Tagged){object, tags_get(env, object), tags_get(env, class_mirror(object_class(object))),
                    (jlong)object_bytes(object)};
}

void heap_search_save_tag(Env *env, const Tagged *tagged) {
    if (tagged->object) tags_set(env, tagged->object, tagged->tag);
}

jvmtiError heap_search_check(jvmtiEnv *jvmti) {
    REQUIRE_LIVE();
    REQUIRE_CAPABILITY(jvmti, can_tag_objects);
    return JVMTI_ERROR_NONE;
}

typedef struct {
    HeapSearch *search;
    Object *source;
    Map seen;
    VEC(Object *) waiting;
    bool aborted;
} Progress;

static void reach(Progress *progress, Object *object) {
    if (map_get(&progress->seen, MAP_KEY(object))) return;
    map_put(&progress->seen, MAP_KEY(object), object);
    VEC_PUSH(progress->waiting, object);
}

static void follow(const HeapEdge *edge, void *context) {
    Progress *progress = context;
    if (progress->aborted) return;
    jint control = progress->search->on_edge(progress->search, progress->source, edge);
    progress->aborted = control & JVMTI_VISIT_ABORT;
    if (control & JVMTI_VISIT_OBJECTS) reach(progress, edge->target);
}

void heap_search_run(HeapSearch *search, Object *start) {
    Progress progress = {.search = search};
    if (start)
        reach(&progress, start);
    else
        heap_graph_visit_roots(follow, &progress);
    while (progress.waiting.count && !progress.aborted) {
        progress.source = VEC_POP(progress.waiting);
        heap_graph_visit_references(progress.source, follow, &progress);
        if (search->on_object && !progress.aborted)
            progress.aborted = search->on_object(search, progress.source) & JVMTI_VISIT_ABORT;
    }
    map_free(&progress.seen);
    VEC_FREE(progress.waiting);
}
