/* java_string.h: making and reading java.lang.String. */
#pragma once

#include "vm/core/known.h"
#include "vm/core/thread.h"

/* These may GC, so their input must not be in the heap. */
Object *string_from_utf8(Thread *t, const char *modified_utf8, size_t length);
Object *string_from_text(Thread *t, const char *modified_utf8);
Object *string_from_utf16(Thread *t, const uint16_t *units, int32_t length);

static inline bool string_is_latin1(const Object *string) { return FIELD(uint8_t, string, known.string_coder) == 0; }
static inline Object *string_value(const Object *string) { return object_get_ref(string, known.string_value); }
static inline int32_t string_length(const Object *string) {
    return string_value(string)->length >> !string_is_latin1(string);
}
static inline uint16_t string_char_at(const Object *string, int32_t index) {
    const Object *value = string_value(string);
    return string_is_latin1(string) ? ARRAY_DATA(uint8_t, value)[index] : ARRAY_DATA(uint16_t, value)[index];
}

bool string_text_is_ascii(const char *text, size_t length);
size_t string_text_length(const Object *string);
char *string_to_text(const Object *string);     /* modified UTF-8, which the caller frees */
Symbol *string_to_symbol(const Object *string); /* adds a holder */
