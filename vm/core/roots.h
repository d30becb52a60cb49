/* roots.h: a set of references held from outside the heap, each in a slot that never moves. Zeroed, it is empty. */
#pragma once

#include "vm/core/types.h"

typedef struct {
    struct RootChunk *chunks;
    Object **free_slots;
    bool may_be_young; /* set by each store; the collector clears it when it finds none young */
} RootSet;

Object **roots_add(RootSet *set, Object *object); /* the slot is in low memory */
static inline void roots_store(RootSet *set, Object **slot, Object *object) {
    *slot = object;
    set->may_be_young = true;
}
void roots_remove(RootSet *set, Object **slot);
bool roots_contain(const RootSet *set, Object *const *slot);
void roots_visit(RootSet *set, RootVisitor visit, void *context);
void roots_free(RootSet *set);

/* JNI's global references and the VM's own. */
SHARED RootSet strong_roots;
/* The collector sets these to NULL when their object dies. */
SHARED RootSet weak_roots;
