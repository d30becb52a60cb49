/* metaspace.h: memory for class metadata, owned by class loaders.
 * M1. A class is one block from metaspace_alloc, charged to exactly one loader.
 * M2. A refused request charges nothing, so the caller may try again.
 * M3. Blocks never move. */
#pragma once

#include "vm/core/hooks.h"
#include "vm/core/options.h"
#include "vm/memory/pools.h"

typedef struct {
    size_t bytes;
    size_t class_space_bytes; /* the part of `bytes` that is the Class itself, with its vtable */
    bool is_definition;       /* false for an array class, which agents are not asked about */
    bool from_image;
} MetaspaceRequest;

/* The gate: zeroed low memory, or NULL with OutOfMemoryError pending. May GC, so the caller keeps `owner` alive. */
MUST_CHECK void *metaspace_alloc(Thread *t, Loader *owner, MetaspaceRequest request);
/* The same, for a block of low memory that the caller has already. */
MUST_CHECK bool metaspace_charge(Thread *t, Loader *owner, MetaspaceRequest request);
void metaspace_free(Loader *owner, void *block, MetaspaceRequest request);

/* In the JDK 6 and JDK 7 models, all of this is PermGen. */
static inline bool metaspace_is_permgen(void) { return options.memory_model != MEMORY_MODEL_CURRENT; }
static inline Region metaspace_region(void) {
    return metaspace_is_permgen() ? SPILLWAY_REGION_PERMGEN : SPILLWAY_REGION_METASPACE;
}
/* The JDK 6 model's room for interned strings: as heap_allocate_slowly, but in PermGen. */
Object *metaspace_alloc_objects(Thread *t, size_t bytes);

void metaspace_init(void);
/* After a full collection: sets the size at which metadata causes the next one. */
void metaspace_adjust_threshold(void);
size_t metaspace_charged_bytes(void); /* what counts towards the limit */
PoolUsage metaspace_usage(void);
PoolUsage metaspace_class_usage(void);
