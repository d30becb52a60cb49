/* class_block.h: the one metaspace block of a class, with its members and its place in the hierarchy. */
#pragma once

#include "vm/core/thread.h"

typedef struct {
    Symbol *name;
    Loader *loader, *holder;
    Class *super;
    Class **interfaces; /* the direct ones */
    uint32_t interface_count;
    const ClassFile *file; /* NULL for arrays and primitives */
    Bytes untransformed;   /* copied; may be absent */
    bool from_image, vm_annotations;
} ClassPlan;

/* What Method.code is until a method's first call. */
SHARED Code unprepared_code;

/* The class is known to nothing yet, and its vtable is its superclass's. */
Class *class_block_new(Thread *t, const ClassPlan *plan);
/* The same in two steps, of which only the second asks metaspace. */
Class *class_block_draft(const ClassPlan *plan);
MUST_CHECK bool class_block_charge(Thread *t, Class *draft);
/* Adds it to its holder, which frees it from now on. */
void class_block_publish(Class *klass);
void class_block_free(Class *klass);
