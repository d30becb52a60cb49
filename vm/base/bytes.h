/* bytes.h: a borrowed run of bytes, such as a name in a class file. */
#pragma once

#include "vm/base/base.h"

#include <string.h>

typedef struct {
    const uint8_t *data; /* NULL for "absent" */
    uint32_t length;
} Bytes;

/* The arguments of "%.*s". */
#define TEXT_OF(bytes) (int)(bytes).length, (const char *)(bytes).data

/* These read big-endian numbers. */
static inline uint16_t read_u2(const uint8_t *p) { return (uint16_t)(p[0] << 8 | p[1]); }
static inline uint32_t read_u4(const uint8_t *p) { return (uint32_t)read_u2(p) << 16 | read_u2(p + 2); }
static inline uint64_t read_u8(const uint8_t *p) { return (uint64_t)read_u4(p) << 32 | read_u4(p + 4); }

static inline Bytes bytes_of_text(const char *text) { return (Bytes){(const uint8_t *)text, (uint32_t)strlen(text)}; }

static inline bool bytes_equal(Bytes a, Bytes b) {
    return a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

static inline bool bytes_are(Bytes bytes, const char *text) { return bytes_equal(bytes, bytes_of_text(text)); }

/* An order for sorting and searching, in which the shorter comes first. */
static inline int bytes_compare(Bytes a, Bytes b) {
    if (a.length != b.length) return a.length < b.length ? -1 : 1;
    return a.data == b.data ? 0 : memcmp(a.data, b.data, a.length);
}

/* Mixes in eight bytes at a time. All of its bits are good. */
static inline uint32_t bytes_hash(Bytes bytes) {
    uint64_t hash = bytes.length, word = 0;
    if (bytes.length < sizeof word) {
        for (size_t i = 0; i < bytes.length; i++) word = word << 8 | bytes.data[i];
    } else {
        for (size_t i = 0; i + sizeof word < bytes.length; i += sizeof word) {
            memcpy(&word, bytes.data + i, sizeof word);
            hash = (hash ^ word) * GOLDEN_RATIO;
            hash ^= hash >> 29;
        }
        memcpy(&word, bytes.data + bytes.length - sizeof word, sizeof word);
    }
    hash = (hash ^ word) * GOLDEN_RATIO;
    return (uint32_t)(((hash ^ hash >> 32) * GOLDEN_RATIO) >> 32);
}
