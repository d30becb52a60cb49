#include "vm/memory/java_string.h"

#include "vm/base/utf.h"
#include "vm/memory/heap.h"

#include <string.h>

static Object *string_around(Thread *t, Object *value, bool latin1) {
    if (!value) return NULL;
    HANDLE_SCOPE(t);
    Handle held = handle_new(t, value);
    Object *string = object_new(t, known.String);
    if (!string) return NULL;
    object_set_ref(string, known.string_value, handle_get(held));
    FIELD(uint8_t, string, known.string_coder) = !latin1;
    return string;
}

Object *string_from_utf16(Thread *t, const uint16_t *units, int32_t length) {
    uint16_t all_bits = 0;
    for (int32_t i = 0; i < length && all_bits <= UINT8_MAX; i++) all_bits |= units[i];
    if (all_bits > UINT8_MAX) {
        uint32_t bytes = MIN((uint32_t)length * 2, INT32_MAX);
        return string_around(t, array_from_bytes(t, (Bytes){(const uint8_t *)units, bytes}), false);
    }
    Object *value = array_new(t, known.byte_array, length);
    for (int32_t i = 0; value && i < length; i++) ARRAY_DATA(uint8_t, value)[i] = (uint8_t)units[i];
    return string_around(t, value, true);
}

bool string_text_is_ascii(const char *text, size_t length) {
    uint64_t all_bits = 0, eight;
    size_t i = 0;
    for (; i + sizeof eight <= length; i += sizeof eight) {
        memcpy(&eight, text + i, sizeof eight);
        all_bits |= eight;
    }
    for (; i < length; i++) all_bits |= (uint8_t)text[i];
    return !(all_bits & 0x8080808080808080);
}

Object *string_from_utf8(Thread *t, const char *modified_utf8, size_t length) {
    const uint8_t *next = (const uint8_t *)modified_utf8, *end = next + length;
    if (likely(string_text_is_ascii(modified_utf8, length)))
        return string_around(t, array_from_bytes(t, (Bytes){next, (uint32_t)MIN(length, INT32_MAX)}), true);
    AUTO_FREE uint16_t *units = checked_calloc(length, sizeof *units);
    size_t count = 0;
    while (next < end) units[count++] = utf_next(&next, end);
    return string_from_utf16(t, units, (int32_t)MIN(count, INT32_MAX));
}

Object *string_from_text(Thread *t, const char *modified_utf8) {
    return string_from_utf8(t, modified_utf8, strlen(modified_utf8));
}

/* The string's own bytes if they are its text, or else NULL. */
static const char *plain_text(const Object *string) {
    if (FIELD(uint8_t, string, known.string_coder)) return NULL;
    const char *bytes = ARRAY_DATA(char, object_get_ref(string, known.string_value));
    size_t length = (size_t)string_length(string);
    return string_text_is_ascii(bytes, length) && !memchr(bytes, 0, length) ? bytes : NULL;
}

size_t string_text_length(const Object *string) {
    if (plain_text(string)) return (size_t)string_length(string);
    size_t bytes = 0;
    for (int32_t i = 0, length = string_length(string); i < length; i++) bytes += utf_size(string_char_at(string, i));
    return bytes;
}

char *string_to_text(const Object *string) {
    int32_t length = string_length(string);
    const char *plain = plain_text(string);
    char *text = checked_realloc(NULL, (plain ? (size_t)length : string_text_length(string)) + 1), *end = text;
    if (plain) end = mempcpy(text, plain, (size_t)length);
    for (int32_t i = 0; !plain && i < length; i++) end = utf_put(end, string_char_at(string, i));
    *end = 0;
    return text;
}

Symbol *string_to_symbol(const Object *string) {
    AUTO_FREE char *text = string_to_text(string);
    return symbol_of(text);
}
