/* symbol.h: interned modified UTF-8, so that names compare by address. A symbol lives while it has holders. */
#pragma once

#include "vm/core/types.h"

struct Symbol {
    uint32_t hash, holders, length;
    char text[]; /* ends with NUL */
};

#define SYMBOL_PINNED UINT32_MAX

static inline Bytes symbol_bytes(const Symbol *symbol) {
    return (Bytes){(const uint8_t *)symbol->text, symbol->length};
}

/* Each of these adds a holder. */
Symbol *symbol_intern(const char *text, size_t length);
Symbol *symbol_of(const char *text);
static inline Symbol *symbol_of_bytes(Bytes text) { return symbol_intern((const char *)text.data, text.length); }
static inline Symbol *symbol_retain(Symbol *symbol) {
    if (symbol->holders != SYMBOL_PINNED) symbol->holders++;
    return symbol;
}

/* It lives for ever, and is never written again, so a fork that uses it need not copy its page. */
static inline void symbol_pin(Symbol *symbol) {
    if (symbol->holders != SYMBOL_PINNED) symbol->holders = SYMBOL_PINNED;
}

void symbol_release(Symbol *symbol);
/* Adds no holder. NULL if there is no such symbol, in which case nothing has that name. */
Symbol *symbol_find(const char *text, size_t length);

void symbol_release_pointee(Symbol **variable);
/* `SCOPED_SYMBOL name = symbol_of(text);` is released at the end of its scope. It may be NULL. */
#define SCOPED_SYMBOL ON_SCOPE_EXIT(symbol_release_pointee) Symbol *

/* The symbol of a literal, interned once. */
#define SYMBOL(literal)                                                               \
    ({                                                                                \
        static Symbol *cached_symbol;                                                 \
        likely(cached_symbol) ? cached_symbol : (cached_symbol = symbol_of(literal)); \
    })
