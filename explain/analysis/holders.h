/* holders.h: the few structures in which most of some weight, such as heap or direct memory, has gathered. */
#pragma once

#include "explain/analysis/ownership.h"

typedef struct {
    GroupId group;
    const char *name;               /* the path to it */
    const char *path;               /* the same, and on to what weighs most in it */
    uint64_t bytes;                 /* charged to it */
    ShareList contents;             /* the largest first, as are `sites` */
    ShareList sites;                /* empty unless the dump records allocation sites */
    uint64_t by_phase[HEAP_PHASES]; /* when its bytes were allocated; all 0 if that is unknown */
} Holder;
typedef LIST(Holder) HolderList;

typedef uint64_t (*WeightOf)(const Heap *heap, Node node);

HolderList holders_find(Pool *pool, const Ownership *ownership, WeightOf weight_of); /* the largest first */

/* Its bytes that were allocated in this phase or later. */
uint64_t holders_since(const Holder *holder, unsigned phase);

/* The heap bytes that would be freed with the holder. */
uint64_t holders_retained(const Ownership *ownership, const Holder *holder);

/* The path to the structure that shares most with the holder; may be NULL. */
const char *holders_sharer(Pool *pool, const Ownership *ownership, const Holder *holder);

bool holders_contain(const Ownership *ownership, const Holder *holder, Node node);

/* Counts one more thing of this many bytes. */
void holders_tally(Share *share, const char *name, uint64_t bytes);

/* The `most` largest of `count` shares, leaving out those with no bytes. Reorders `shares`. */
ShareList holders_largest(Pool *pool, Share *shares, size_t count, size_t most);
