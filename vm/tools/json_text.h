/* json_text.h: strings and lists in the JSON that tools write. */
#pragma once

#include "vm/base/utf.h"

#include <stdio.h>
#include <string.h>

/* From modified UTF-8. What JSON readers refuse, which is NUL and surrogates, is replaced. */
static inline void json_text_put(FILE *out, const char *text) {
    enum { SURROGATE_MASK = 0xF800, SURROGATE = 0xD800, REPLACEMENT = 0xFFFD };
    fputc('"', out);
    for (const uint8_t *p = (const uint8_t *)text, *end = p + strlen(text); p < end;) {
        uint16_t unit = utf_next(&p, end);
        if (!unit || (unit & SURROGATE_MASK) == SURROGATE) unit = REPLACEMENT;
        fprintf(out, unit >= ' ' && unit <= '~' && unit != '"' && unit != '\\' ? "%c" : "\\u%04x", unit);
    }
    fputc('"', out);
}

typedef struct {
    FILE *out;
    size_t count;
} JsonList;

/* The caller writes the closing bracket. */
static inline JsonList json_list_open(FILE *out, const char *key) {
    fprintf(out, "\"%s\":[", key);
    return (JsonList){out, 0};
}

/* The stream, ready for the next item. */
static inline FILE *json_list_next(JsonList *list) {
    if (list->count++) fputc(',', list->out);
    return list->out;
}
