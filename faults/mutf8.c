/* mutf8.c: modified UTF-8 (JVMS 4.4.7) writes U+0000 in two bytes, and each half of a surrogate pair in three. */
#include "faults/mutf8.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "faults/checked.h"

enum { REPLACEMENT = 0xFFFD, HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_BITS = 10 };

static bool continues(uint8_t byte) { return (byte & 0xC0) == 0x80; }
static bool in_surrogates(uint32_t unit, uint32_t first) { return unit >> SURROGATE_BITS == first >> SURROGATE_BITS; }

static uint32_t read_unit(const uint8_t **cursor) {
    const uint8_t *at = *cursor;
    if ((at[0] & 0xE0) == 0xC0 && continues(at[1])) {
        *cursor += 2;
        return (at[0] & 0x1F) << 6 | (at[1] & 0x3F);
    }
    if ((at[0] & 0xF0) == 0xE0 && continues(at[1]) && continues(at[2])) {
        *cursor += 3;
        return (at[0] & 0x0F) << 12 | (at[1] & 0x3F) << 6 | (at[2] & 0x3F);
    }
    *cursor += 1;
    return at[0] < 0x80 ? at[0] : REPLACEMENT;
}

static uint32_t read_code_point(const uint8_t **cursor) {
    uint32_t unit = read_unit(cursor);
    if (unit == 0 || in_surrogates(unit, LOW_SURROGATE)) return REPLACEMENT;
    if (!in_surrogates(unit, HIGH_SURROGATE)) return unit;
    const uint8_t *after = *cursor;
    uint32_t low = read_unit(&after);
    if (!in_surrogates(low, LOW_SURROGATE)) return REPLACEMENT;
    *cursor = after;
    return 0x10000 + ((unit - HIGH_SURROGATE) << SURROGATE_BITS) + (low - LOW_SURROGATE);
}

static char *write_code_point(char *out, uint32_t point) {
    static const uint8_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    int rest = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    *out++ = (char)(lead[rest] | point >> 6 * rest);
    while (rest-- > 0) *out++ = (char)(0x80 | (point >> 6 * rest & 0x3F));
    return out;
}

char *mutf8_to_utf8(const char *text) {
    char *result = checked_malloc(3 * strlen(text) + 1); /* at worst every byte becomes U+FFFD */
    char *out = result;
    for (const uint8_t *at = (const uint8_t *)text; *at;) out = write_code_point(out, read_code_point(&at));
    *out = '\0';
    return result;
}
