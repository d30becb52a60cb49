/* heap_search.h: follows references through the heap, for both generations of JVMTI's heap functions. */
#pragma once

#include "vm/jvmti/env.h"
#include "vm/jvmti/heap_graph.h"
#include "vm/jvmti/stack.h"

/* An object's tag, which a callback may change. heap_search_save_tag keeps the change. */
typedef struct {
    Object *object;
    jlong tag, class_tag, bytes;
} Tagged;

Tagged heap_search_tagged(Env *env, Object *object); /* zeroed for NULL */
void heap_search_save_tag(Env *env, const Tagged *tagged);

typedef struct HeapSearch HeapSearch;
struct HeapSearch {
    Env *env;
    /* Both give JVMTI_VISIT_* bits. `source` is NULL for a root; `on_object` may be NULL. */
    jint (*on_edge)(HeapSearch *search, Object *source, const HeapEdge *edge);
    jint (*on_object)(HeapSearch *search, Object *object);
};

/* From one object, or from the roots if that is NULL. */
void heap_search_run(HeapSearch *search, Object *start);

/* The phase and the capability that every heap function needs. */
jvmtiError heap_search_check(jvmtiEnv *jvmti);
/* The method of a root's frame, if it has one. */
static inline jmethodID heap_search_method(const HeapEdge *root) {
    const Frame *frame = frame_skip_glue(root->frame ? (Frame *)root->frame : root->thread->frame);
    return frame ? stack_place_of(frame).method : NULL;
}
