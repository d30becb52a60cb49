/* heap.h: allocation in the Java heap. */
#pragma once

#include "vm/core/known.h"
#include "vm/core/thread.h"

/* Zeroed eden that may be taken without passing the gate. It is empty while the heap is watched. */
typedef struct {
    char *top, *end;
} HeapWindow;

SHARED HeapWindow heap_window;

void heap_init(void); /* from the flags, once upcalls.now is set */

/* The gate: zeroed memory with no header yet, or NULL with OutOfMemoryError pending. May GC. */
Object *heap_allocate_slowly(Thread *t, size_t bytes);

static inline Object *heap_try_allocate(size_t bytes) {
    char *top = heap_window.top;
    if (unlikely(top + bytes > heap_window.end)) return NULL;
    heap_window.top = top + bytes;
    return (Object *)top;
}

static inline Object *heap_allocate(Thread *t, const Class *klass, size_t bytes) {
    Object *object = heap_try_allocate(bytes);
    if (unlikely(!object) && !(object = heap_allocate_slowly(t, bytes))) return NULL;
    object->klass = low_from(klass);
    return object;
}

/* Runs no constructor and does not initialise the class. */
static inline Object *object_new(Thread *t, const Class *klass) {
    return heap_allocate(t, klass, klass->instance_bytes);
}
/* Throws for a negative length, and for one past the VM's limit. */
Object *array_new(Thread *t, const Class *array_class, int32_t length);
/* An array of arrays, with its first `dimensions` levels filled in. */
Object *array_new_nested(Thread *t, const Class *array_class, const Value *lengths, int32_t dimensions);
Object *array_from_bytes(Thread *t, Bytes bytes);
/* For a new object whose class has a finalizer. */
MUST_CHECK bool object_register_finalizer(Thread *t, Object *object);
/* A shallow copy with a header of its own, registered with Finalizer if its class needs that. */
Object *object_copy(Thread *t, Handle original);

/* As Runtime has them: the limit and the current size leave out one survivor space. */
size_t heap_max_bytes(void);
size_t heap_committed_bytes(void);
size_t heap_used_bytes(void);
size_t heap_allocated_bytes(void); /* since the VM started */

/* Visits every object in order of address, dead ones too unless a full collection has just run. `visit` must not GC,
 * and returns false to stop. object_scan.h finds an object's references. */
void heap_walk(bool (*visit)(Object *object, void *context), void *context);
/* What the flags ask to be printed when the VM ends. */
void heap_report_at_exit(void);
