/* digest.h: names for content (128-bit FNV-1a). They tell accidents apart, and are no defence against forgery. */
#pragma once

#include "reports/pool.h"

#include <stdint.h>

typedef struct {
    unsigned __int128 state;
} Digest;

enum { DIGEST_DIGITS = 32 };

Digest digest_begin(void);

/* Each piece is added with its length, so that pieces cannot run together. NULL text adds as empty. */
void digest_add(Digest *digest, const void *bytes, size_t length);
void digest_add_text(Digest *digest, const char *text);
void digest_add_number(Digest *digest, int64_t number);

/* Adds what tells that a file has changed without reading it: its path, size and times. */
void digest_add_stamp(Digest *digest, const char *path);

uint64_t digest_number(Digest digest);
const char *digest_hex(Pool *pool, Digest digest, int digits);
