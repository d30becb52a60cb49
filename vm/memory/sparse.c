#include "vm/memory/sparse.h"

#include "vm/core/options.h"

#include <string.h>

enum { LEAST_BYTES = 256 * KIB };

static bool is_worth_looking(size_t bytes) { return bytes >= LEAST_BYTES && options.deterministic; }

static bool is_zero(const char *piece, size_t bytes) {
    static char zeros[PAGE_BYTES];
    return memcmp(piece, zeros, bytes) == 0;
}

/* Pieces end with the pages that they would write. */
static size_t piece_at(const char *to, size_t left) { return MIN(left, PAGE_BYTES - (uintptr_t)to % PAGE_BYTES); }

void sparse_clear(void *block, size_t bytes) {
    if (!is_worth_looking(bytes)) return (void)memset(block, 0, bytes);
    char *to = block;
    for (size_t piece; bytes; to += piece, bytes -= piece) {
        piece = piece_at(to, bytes);
        if (!is_zero(to, piece)) memset(to, 0, piece);
    }
}

void sparse_move(void *to_block, const void *from_block, size_t bytes) {
    if (!is_worth_looking(bytes)) return (void)memmove(to_block, from_block, bytes);
    char *to = to_block;
    const char *from = from_block;
    for (size_t piece; bytes; to += piece, from += piece, bytes -= piece) {
        piece = piece_at(to, bytes);
        if (!is_zero(from, piece) || !is_zero(to, piece)) memmove(to, from, piece);
    }
}
