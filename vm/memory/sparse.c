#include "vm/memory/sparse.h"

#include <string.h>

enum { PIECE = 4 * KIB };

static bool is_zero(const char *piece, size_t bytes) {
    static char zeros[PIECE];
    return memcmp(piece, zeros, bytes) == 0;
}

/* Pieces end with the pages that they would write. */
static size_t piece_at(const char *to, size_t left) { return MIN(left, PIECE - (uintptr_t)to % PIECE); }

void sparse_clear(void *block, size_t bytes) {
    char *to = block;
    for (size_t piece; bytes; to += piece, bytes -= piece) {
        piece = piece_at(to, bytes);
        if (!is_zero(to, piece)) memset(to, 0, piece);
    }
}

void sparse_move(void *to_block, const void *from_block, size_t bytes) {
    char *to = to_block;
    const char *from = from_block;
    for (size_t piece; bytes; to += piece, from += piece, bytes -= piece) {
        piece = piece_at(to, bytes);
        if (!is_zero(from, piece) || !is_zero(to, piece)) memmove(to, from, piece);
    }
}
