/* utf.h: between UTF-16 and the modified UTF-8 of class files and JNI. */
#pragma once

#include "vm/base/base.h"

/* Decodes one UTF-16 unit and advances *text. A malformed byte stands for itself. */
static inline uint16_t utf_next(const uint8_t **text, const uint8_t *end) {
    const uint8_t *p = (*text)++;
    if (likely(p[0] < 0xC0)) return p[0];
    if (p[0] < 0xE0 && end - p >= 2 && (p[1] & 0xC0) == 0x80) {
        *text = p + 2;
        return (uint16_t)((p[0] & 0x1F) << 6 | (p[1] & 0x3F));
    }
    if ((p[0] & 0xF0) == 0xE0 && end - p >= 3 && (p[1] & 0xC0) == 0x80 && (p[2] & 0xC0) == 0x80) {
        *text = p + 3;
        return (uint16_t)((p[0] & 0x0F) << 12 | (p[1] & 0x3F) << 6 | (p[2] & 0x3F));
    }
    return p[0];
}

static inline size_t utf_size(uint16_t unit) { return unit && unit < 0x80 ? 1 : unit < 0x800 ? 2 : 3; }

/* Writes one UTF-16 unit and returns the place after it. */
static inline char *utf_put(char *out, uint16_t unit) {
    size_t size = utf_size(unit);
    if (size == 1) *out++ = (char)unit;
    if (size == 2) *out++ = (char)(0xC0 | unit >> 6);
    if (size == 3) {
        *out++ = (char)(0xE0 | unit >> 12);
        *out++ = (char)(0x80 | (unit >> 6 & 0x3F));
    }
    if (size > 1) *out++ = (char)(0x80 | (unit & 0x3F));
    return out;
}
