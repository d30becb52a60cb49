#include "vm/base/hash_index.h"

#include <sys/mman.h>

enum { FIRST_CAPACITY = 4096 };

static uint32_t room_in(uint32_t capacity) { return capacity / 3 * 2; }

static void place(const HashIndex *index, HashSlot filled) {
    HashSlot *slot = hash_index_home(index, filled.hash);
    while (slot->value) slot = hash_index_after(index, slot);
    *slot = filled;
}

/* Every page will be used, at random: huge ones spare a large index most of its misses in the TLB. */
static HashSlot *map_slots(size_t bytes) {
    int populate = bytes < HUGE_PAGE_BYTES ? MAP_POPULATE : 0;
    void *slots = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | populate, -1, 0);
    if (slots == MAP_FAILED) fatal_out_of_memory("a table of strings", bytes);
    if (!populate) madvise(slots, bytes, MADV_HUGEPAGE);
    return slots;
}

void hash_index_reserve(HashIndex *index, uint32_t count) {
    if (count <= room_in(index->capacity)) return;
    HashIndex old = *index;
    for (index->capacity = FIRST_CAPACITY; room_in(index->capacity) < count;) index->capacity *= 2;
    index->slots = map_slots(index->capacity * sizeof(HashSlot));
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value) place(index, old.slots[i]);
    if (old.slots) munmap(old.slots, old.capacity * sizeof(HashSlot));
}

void hash_index_add(HashIndex *index, uint32_t hash, uint32_t value) {
    hash_index_reserve(index, ++index->count);
    place(index, (HashSlot){hash, value});
}

void hash_index_remove(HashIndex *index, uint32_t hash, uint32_t value) {
    HashSlot *slot = hash_index_home(index, hash);
    while (slot->value != value) slot = hash_index_after(index, slot);
    *slot = (HashSlot){0};
    index->count--;
    /* The hole would end a search early, so the rest of the run is placed again. */
    while ((slot = hash_index_after(index, slot))->value) {
        HashSlot moved = *slot;
        *slot = (HashSlot){0};
        place(index, moved);
    }
}
