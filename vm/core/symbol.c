#include "vm/core/symbol.h"

#include "vm/base/lowmem.h"

#include <stdlib.h>
#include <string.h>

/* The hash is repeated here so that a probe touches no symbol but the right one. */
typedef struct {
    uint32_t hash;
    LowPtr symbol;
} Slot;

enum { FIRST_CAPACITY = 1 << 15 }; /* enough for boot */

static Slot *slots;
static uint32_t count, capacity;

static uint32_t hash_of(const char *text, size_t length) {
    const uint64_t multiplier = 0x9E3779B97F4A7C15U;
    uint64_t hash = length, word = 0;
    if (length < 8) {
        for (size_t i = 0; i < length; i++) word = word << 8 | (uint8_t)text[i];
    } else {
        for (size_t i = 0; i + 8 < length; i += 8) {
            memcpy(&word, text + i, 8);
            hash = (hash ^ word) * multiplier;
            hash ^= hash >> 29;
        }
        memcpy(&word, text + length - 8, 8);
    }
    hash = (hash ^ word) * multiplier;
    return (uint32_t)(((hash ^ hash >> 32) * multiplier) >> 32);
}

static Slot *probe(const char *text, size_t length, uint32_t hash) {
    for (uint32_t i = hash;; i++) {
        Slot *slot = &slots[i & (capacity - 1)];
        const Symbol *symbol = low_to(slot->symbol);
        if (!symbol || (slot->hash == hash && symbol->length == length && memcmp(symbol->text, text, length) == 0))
            return slot;
    }
}

static void place(Slot slot) {
    uint32_t i = slot.hash & (capacity - 1);
    while (slots[i].symbol) i = (i + 1) & (capacity - 1);
    slots[i] = slot;
}

static void grow(void) {
    Slot *old = slots;
    uint32_t old_capacity = capacity;
    capacity = capacity ? capacity * 2 : FIRST_CAPACITY;
    slots = lowmem_alloc(capacity * sizeof(Slot));
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old[i].symbol) place(old[i]);
    if (old) lowmem_free(old, old_capacity * sizeof(Slot));
}

Symbol *symbol_intern(const char *text, size_t length) {
    if (count >= capacity / 3 * 2) grow();
    uint32_t hash = hash_of(text, length);
    Slot *slot = probe(text, length, hash);
    if (slot->symbol) return symbol_retain(low_to(slot->symbol));
    Symbol *symbol = lowmem_alloc(sizeof *symbol + length + 1);
    *symbol = (Symbol){.hash = hash, .holders = 1, .length = length};
    memcpy(symbol->text, text, length);
    *slot = (Slot){hash, low_from(symbol)};
    count++;
    return symbol;
}

Symbol *symbol_of(const char *text) { return symbol_intern(text, strlen(text)); }

Symbol *symbol_find(const char *text, size_t length) {
    return count ? low_to(probe(text, length, hash_of(text, length))->symbol) : NULL;
}

void symbol_release(Symbol *symbol) {
    if (--symbol->holders) return;
    uint32_t i = probe(symbol->text, symbol->length, symbol->hash) - slots;
    slots[i] = (Slot){0};
    count--;
    /* The hole would end a probe early, so the rest of the run is placed again. */
    while (slots[i = (i + 1) & (capacity - 1)].symbol) {
        Slot moved = slots[i];
        slots[i] = (Slot){0};
        place(moved);
    }
    lowmem_free(symbol, sizeof *symbol + symbol->length + 1);
}

void symbol_release_pointee(Symbol **variable) {
    if (*variable) symbol_release(*variable);
}
