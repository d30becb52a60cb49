/* mark.h: the first phase of a full collection, which finds the objects and loaders that live. */
#pragma once

#include "vm/memory/spaces.h"

/* A bit for each 8 bytes of the heap, so a word for each card. All are clear between collections. */
SHARED uint64_t *mark_words;

static inline uint64_t mark_bit(HeapRef ref) { return (uint64_t)1 << (ref & 63); }
static inline bool mark_is_set(HeapRef ref) { return mark_words[ref >> 6] & mark_bit(ref); }

/* Sets all the bits of each live object and Loader.marked, and settles java.lang.ref. */
void mark_live_objects(bool clear_soft_references);
/* Every strong root, with those of the marked loaders. */
void mark_visit_roots(RootVisitor visit, void *context);
