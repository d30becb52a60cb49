/* ownership.h: who holds each live object.
 * Every object is charged to one path: the shortest from the most telling root, which is a static field of the program
 * before one of the JDK, a thread, and then a local variable. Objects whose paths read alike form a group, and the
 * groups form a tree that stays small however large the heap is. */
#pragma once

#include "explain/dump/heap.h"

typedef uint32_t GroupId; /* 0 is the top of the tree, above the roots */

typedef struct {
    GroupId parent, first_child, next_sibling; /* a parent's number is below its children's */
    Node sample;                               /* the first member */
    uint32_t slot;                             /* in the sample's owner; at the top, an index into Heap.roots */
    uint32_t depth;
    uint32_t count;
    uint32_t entries; /* members that the parent group holds; the rest are further links of a list or a tree */
} Group;

typedef struct {
    const Heap *heap;
    LIST(Node) live;   /* an owner comes before what it owns */
    Node *owners;      /* by Node, as are the next three */
    GroupId *group_of; /* 0 unless the object is live */
    bool *is_ballast;
    uint64_t *retained; /* the bytes that would be freed with this object */
    LIST(Group) groups;
    uint64_t live_bytes, ballast_bytes, unreachable_bytes;
} Ownership;

/* What the `ballast` objects alone hold is set apart, and does not count as live. */
Ownership ownership_find(Heap *heap, const uint64_t *ballast, size_t ballast_count);
void ownership_free(Ownership *ownership);

/* Adds each group's weight to its ancestors'. `weights` is by GroupId. */
void ownership_accumulate(const Ownership *ownership, uint64_t *weights);

static inline const HeapType *ownership_type(const Ownership *ownership, GroupId group) {
    return heap_type_of(ownership->heap, ownership->groups.items[group].sample);
}
