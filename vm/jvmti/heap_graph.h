/* heap_graph.h: the heap as tools see it: roots and references, each with its kind. Nothing here may GC, and neither
 * may a visitor. */
#pragma once

#include "vm/core/thread.h"

#include <jvmti.h>

typedef struct {
    jvmtiHeapReferenceKind kind;
    Object *target;     /* never NULL */
    jint index;         /* of a field as JVMTI counts them, of an element, or of a local variable (else -1) */
    const Field *field; /* for a field */
    Thread *thread;     /* for a thread's roots */
    const Frame *frame; /* for a local variable */
    jint depth;         /* of that frame */
} HeapEdge;

typedef void (*HeapEdgeVisitor)(const HeapEdge *edge, void *context);
/* `index` is as JVMTI counts fields. */
typedef void (*HeapFieldVisitor)(const Field *field, jint index, void *context);

void heap_graph_visit_roots(HeapEdgeVisitor visit, void *context);
/* What an unloadable loader's classes have resolved hangs from its oldest class, as constant-pool references. */
void heap_graph_visit_references(Object *object, HeapEdgeVisitor visit, void *context);
/* The fields that an object holds: those of its class, and for a mirror the statics too. */
void heap_graph_visit_fields(const Object *object, HeapFieldVisitor visit, void *context);

/* The class that the object stands for, or NULL if it is no mirror or stands for none. */
Class *heap_graph_mirrored_class(const Object *object);
