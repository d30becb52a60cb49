/* heap_legacy.c: the heap functions of JVMTI 1.0. */
#include "vm/jvmti/heap_search.h"
#include "vm/jvmti/tags.h"
#include "vm/memory/heap.h"

typedef struct {
    Env *env;
    const Class *klass;
    jvmtiHeapObjectFilter filter;
    jvmtiHeapObjectCallback callback;
    void *data;
} Listing;

static bool list_object(Object *object, void *context) {
    Listing *listing = context;
    if (!object_is_instance(object, listing->klass)) return true;
    Tagged tagged = heap_search_tagged(listing->env, object);
    if (!(listing->filter & (tagged.tag ? JVMTI_HEAP_OBJECT_TAGGED : JVMTI_HEAP_OBJECT_UNTAGGED))) return true;
    jvmtiIterationControl control = listing->callback(tagged.class_tag, tagged.bytes, &tagged.tag, listing->data);
    heap_search_save_tag(listing->env, &tagged);
    return control != JVMTI_ITERATION_ABORT;
}

jvmtiError jvmti_IterateOverInstancesOfClass(jvmtiEnv *jvmti, jclass mirror, jvmtiHeapObjectFilter filter,
                                             jvmtiHeapObjectCallback callback, const void *data) {
    Class *klass;
    TRY(heap_search_check(jvmti));
    TRY(env_class(mirror, &klass));
    REQUIRE(callback, NULL_POINTER);
    heap_walk(list_object, &(Listing){env_of(jvmti), klass, filter, callback, (void *)data});
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_IterateOverHeap(jvmtiEnv *jvmti, jvmtiHeapObjectFilter filter, jvmtiHeapObjectCallback callback,
                                 const void *data) {
    REQUIRE_LIVE();
    return jvmti_IterateOverInstancesOfClass(jvmti, handle_of_slot(known.Object->mirror), filter, callback, data);
}

typedef struct {
    HeapSearch search;
    jvmtiHeapRootCallback on_root;
    jvmtiStackReferenceCallback on_stack_root;
    jvmtiObjectReferenceCallback on_reference;
    void *data;
} Tracing;

static jvmtiIterationControl report_root(const Tracing *tracing, const HeapEdge *edge, Tagged *to) {
    /* Both generations list the kinds of root in the same order. */
    jvmtiHeapRootKind kind = (int)edge->kind - JVMTI_HEAP_REFERENCE_JNI_GLOBAL + JVMTI_HEAP_ROOT_JNI_GLOBAL;
    bool on_stack = kind == JVMTI_HEAP_ROOT_STACK_LOCAL || kind == JVMTI_HEAP_ROOT_JNI_LOCAL;
    if (on_stack && tracing->on_stack_root)
        return tracing->on_stack_root(kind, to->class_tag, to->bytes, &to->tag,
                                      tags_get(tracing->search.env, edge->thread->object), edge->depth,
                                      heap_search_method(edge), edge->index, tracing->data);
    if (!on_stack && tracing->on_root) return tracing->on_root(kind, to->class_tag, to->bytes, &to->tag, tracing->data);
    return JVMTI_ITERATION_CONTINUE;
}

static jvmtiIterationControl report_reference(const Tracing *tracing, Object *source, const HeapEdge *edge,
                                              Tagged *to) {
    if (!tracing->on_reference) return JVMTI_ITERATION_IGNORE;
    if (edge->kind == JVMTI_HEAP_REFERENCE_SUPERCLASS) return JVMTI_ITERATION_CONTINUE; /* 1.0 has no such kind */
    bool has_index = edge->field || edge->kind == JVMTI_HEAP_REFERENCE_ARRAY_ELEMENT;
    return tracing->on_reference((jvmtiObjectReferenceKind)edge->kind, to->class_tag, to->bytes, &to->tag,
                                 tags_get(tracing->search.env, source), has_index ? edge->index : -1, tracing->data);
}

static jint report_edge(HeapSearch *search, Object *source, const HeapEdge *edge) {
    const Tracing *tracing = (const Tracing *)search;
    Tagged to = heap_search_tagged(search->env, edge->target);
    jvmtiIterationControl control =
        source ? report_reference(tracing, source, edge, &to) : report_root(tracing, edge, &to);
    heap_search_save_tag(search->env, &to);
    if (control == JVMTI_ITERATION_ABORT) return JVMTI_VISIT_ABORT;
    return control == JVMTI_ITERATION_CONTINUE ? JVMTI_VISIT_OBJECTS : 0;
}

jvmtiError jvmti_IterateOverReachableObjects(jvmtiEnv *jvmti, jvmtiHeapRootCallback on_root,
                                             jvmtiStackReferenceCallback on_stack_root,
                                             jvmtiObjectReferenceCallback on_reference, const void *data) {
    TRY(heap_search_check(jvmti));
    Tracing tracing = {{env_of(jvmti), report_edge, NULL}, on_root, on_stack_root, on_reference, (void *)data};
    heap_search_run(&tracing.search, NULL);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_IterateOverObjectsReachableFromObject(jvmtiEnv *jvmti, jobject start,
                                                       jvmtiObjectReferenceCallback on_reference, const void *data) {
    TRY(heap_search_check(jvmti));
    REQUIRE(handle_get(start), INVALID_OBJECT);
    REQUIRE(on_reference, NULL_POINTER);
    Tracing tracing = {{env_of(jvmti), report_edge, NULL}, NULL, NULL, on_reference, (void *)data};
    heap_search_run(&tracing.search, handle_get(start));
    return JVMTI_ERROR_NONE;
}
