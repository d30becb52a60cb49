/* object_scan.h: finds the reference fields of an object. It is inlined, with its visitor, into each caller. */
#pragma once

#include "vm/core/known.h"
#include "vm/memory/sparse.h"

typedef void (*FieldVisitor)(HeapRef *field, void *context);

/* Only fields from `low` and below `high` are visited. */
typedef struct {
    uintptr_t low, high;
} FieldRange;

ALWAYS_INLINE void object_scan_run(Object *object, ReferenceRun run, const FieldRange *range, FieldVisitor visit,
                                   void *context) {
    HeapRef *field = &FIELD(HeapRef, object, run.offset), *end = field + run.count;
    if (range) {
        field = MAX(field, (HeapRef *)range->low);
        end = MIN(end, (HeapRef *)range->high);
    }
    for (; field < end; field++) visit(field, context);
}

/* `range` is NULL for the whole object. A mirror's fields include its class's statics. */
ALWAYS_INLINE void object_scan(Object *object, const FieldRange *range, FieldVisitor visit, void *context) {
    const Class *klass = object_class(object);
    if (klass->layout == LAYOUT_REFERENCE_ARRAY) {
        object_scan_run(object, (ReferenceRun){ARRAY_HEADER_BYTES, (uint32_t)object->length}, range, visit, context);
        return;
    }
    const ReferenceRun *run = klass->reference_runs;
    for (uint32_t left = klass->reference_run_count; left; left--)
        object_scan_run(object, *run++, range, visit, context);
    if (unlikely(klass->layout == LAYOUT_MIRROR) && mirror_class(object))
        object_scan_run(object, mirror_class(object)->static_references, range, visit, context);
}

/* Objects are mostly a few words, for which a call of memmove costs more than the copy. `to` is not inside them. */
ALWAYS_INLINE void object_move(void *to, const void *from, size_t bytes) {
    if (bytes > 128) {
        sparse_move(to, from, bytes);
        return;
    }
    for (size_t i = 0; i < bytes / sizeof(uint64_t); i++) ((volatile uint64_t *)to)[i] = ((const uint64_t *)from)[i];
}
