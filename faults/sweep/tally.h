/* tally.h: a hash table from non-zero 64-bit keys to numbers. Zeroed, it is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    struct TallyEntry *entries;
    size_t count, capacity;
} Tally;

/* The number of a key, at first 0. The address holds until the next call. */
uint64_t *tally_of(Tally *tally, uint64_t key);

/* Folds a value into a hash. The result is never 0. */
static inline uint64_t tally_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    return (hash ^ hash >> 29) | UINT64_C(1) << 63;
}
