/* metaspace.h: memory for class metadata, owned by class loaders.
 * M1. A class is one block from metaspace_alloc, charged to exactly one loader.
 * M2. A refused request charges nothing, so the caller may try again.
 * M3. Blocks never move. */
#pragma once

#include "vm/core/thread.h"

typedef struct {
    size_t bytes;
    size_t class_space_bytes; /* the part of `bytes` that is the Class itself, with its vtable */
    bool is_definition;       /* false for an array class, which agents are not asked about */
    bool from_image;
} MetaspaceRequest;

/* The gate: zeroed low memory, or NULL with OutOfMemoryError pending. May GC, so the caller keeps `owner` alive. */
MUST_CHECK void *metaspace_alloc(Thread *t, Loader *owner, MetaspaceRequest request);
void metaspace_free(Loader *owner, void *block, MetaspaceRequest request);
