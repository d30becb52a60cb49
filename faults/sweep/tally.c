/* tally.c: see tally.h. */
#include "faults/sweep/tally.h"

#include <stdlib.h>

#include "faults/checked.h"

typedef struct TallyEntry {
    uint64_t key, number;
} TallyEntry;

static TallyEntry *find(const Tally *tally, uint64_t key) {
    size_t at = tally_mix(0, key);
    for (;; at++) {
        TallyEntry *entry = &tally->entries[at & (tally->capacity - 1)];
        if (!entry->key || entry->key == key) return entry;
    }
}

static void grow(Tally *tally) {
    Tally larger = {.count = tally->count, .capacity = tally->capacity ? 2 * tally->capacity : 256};
    larger.entries = checked(calloc(larger.capacity, sizeof *larger.entries));
    for (size_t i = 0; i < tally->capacity; i++)
        if (tally->entries[i].key) *find(&larger, tally->entries[i].key) = tally->entries[i];
    free(tally->entries);
    *tally = larger;
}

uint64_t *tally_of(Tally *tally, uint64_t key) {
    if (2 * tally->count >= tally->capacity) grow(tally);
    TallyEntry *entry = find(tally, key);
    tally->count += !entry->key;
    entry->key = key;
    return &entry->number;
}
