#include "vm/core/symbol.h"

#include "vm/base/hash_index.h"
#include "vm/base/lowmem.h"

#include <string.h>

enum { BOOT_SYMBOLS = 10000 };

static HashIndex symbols; /* of their LowPtrs */

static uint32_t hash_of(const char *text, size_t length) { return bytes_hash((Bytes){(const uint8_t *)text, length}); }

static Symbol *find(const char *text, size_t length, uint32_t hash) {
    HASH_INDEX_FOR_EACH (slot, &symbols, hash) {
        Symbol *symbol = low_to(slot->value);
        if (symbol->length == length && memcmp(symbol->text, text, length) == 0) return symbol;
    }
    return NULL;
}

Symbol *symbol_intern(const char *text, size_t length) {
    uint32_t hash = hash_of(text, length);
    Symbol *symbol = find(text, length, hash);
    if (symbol) return symbol_retain(symbol);
    symbol = lowmem_alloc(sizeof *symbol + length + 1);
    *symbol = (Symbol){.hash = hash, .holders = 1, .length = length};
    memcpy(symbol->text, text, length);
    if (!symbols.capacity) hash_index_reserve(&symbols, BOOT_SYMBOLS);
    hash_index_add(&symbols, hash, low_from(symbol));
    return symbol;
}

Symbol *symbol_of(const char *text) { return symbol_intern(text, strlen(text)); }

Symbol *symbol_find(const char *text, size_t length) { return find(text, length, hash_of(text, length)); }

void symbol_release(Symbol *symbol) {
    if (symbol->holders == SYMBOL_PINNED || --symbol->holders) return;
    hash_index_remove(&symbols, symbol->hash, low_from(symbol));
    lowmem_free(symbol, sizeof *symbol + symbol->length + 1);
}

void symbol_release_pointee(Symbol **variable) {
    if (*variable) symbol_release(*variable);
}
