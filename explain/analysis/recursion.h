/* recursion.h: a deep stack, folded into the cycle that repeats in it. */
#pragma once

#include "explain/dump/heap.h"

typedef struct {
    size_t depth;
    ShareList cycle;     /* its frames, outermost first: how often each occurs, and the bytes of one */
    bool regular;        /* false if no one cycle repeats; `cycle` then has the commonest frames */
    size_t first, end;   /* the frames that it spans, counted from the innermost */
    uint64_t bytes;      /* of those */
    const char *subject; /* the program's type that those frames hold most objects of; may be NULL */
    uint64_t subjects;   /* how many objects that is */
    const char *entry; /* the innermost frame below the cycle from a package tree that has no part in it; may be NULL */
    const char *argument; /* a type from that tree which the cycle holds: what a library was given; may be NULL */
} Recursion;

/* `thread` has the marker of an error on top, which is left out. */
Recursion recursion_find(Pool *pool, const Heap *heap, const HeapThread *thread);
