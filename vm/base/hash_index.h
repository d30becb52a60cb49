/* hash_index.h: finds non-zero 32-bit values by a hash that their owner computes. Each slot repeats the hash, so a
 * search touches one cache line and then only what is likely to match. A zeroed index is empty. */
#pragma once

#include "vm/base/base.h"

typedef struct {
    uint32_t hash, value; /* a value of 0 is an empty slot */
} HashSlot;

typedef struct {
    HashSlot *slots;
    uint32_t count, capacity;
} HashIndex;

/* The hash's high bits choose it, so that growing copies the slots in order. */
static inline HashSlot *hash_index_home(const HashIndex *index, uint32_t hash) {
    return &index->slots[(uint64_t)hash * index->capacity >> 32];
}

static inline HashSlot *hash_index_after(const HashIndex *index, HashSlot *slot) {
    return slot + 1 < index->slots + index->capacity ? slot + 1 : index->slots;
}

/* Each slot with this hash. */
#define HASH_INDEX_FOR_EACH(slot, index, wanted)                                                       \
    for (HashSlot *slot = (index)->count ? hash_index_home(index, wanted) : NULL; slot && slot->value; \
         slot = hash_index_after(index, slot))                                                         \
        if (slot->hash == (wanted))

static inline void hash_index_prefetch(const HashIndex *index, uint32_t hash) {
    __builtin_prefetch(hash_index_home(index, hash));
}

void hash_index_reserve(HashIndex *index, uint32_t count);
void hash_index_add(HashIndex *index, uint32_t hash, uint32_t value);
/* It must be there. */
void hash_index_remove(HashIndex *index, uint32_t hash, uint32_t value);
