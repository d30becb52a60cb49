/* text.h: turns arbitrary bytes into text that a report can show without obeying it. */
#pragma once

#include "reports/pool.h"

#include <stdint.h>
#include <stdio.h>

typedef enum {
    TEXT_DATA,  /* valid UTF-8: stray bytes and NUL become \xNN */
    TEXT_BLOCK, /* also spells out control and direction characters, except newline and tab */
    TEXT_LINE,  /* also spells out newline and tab */
} TextForm;

/* What stands for each ASCII character in some format; NULL where it stands for itself. */
typedef const char *const TextEscapes[128];
extern TextEscapes text_markup_escapes;

char *text_from_bytes(Pool *pool, const void *bytes, size_t length, TextForm form);
char *text_as(Pool *pool, const char *text, TextForm form); /* NULL gives "" */

/* Writes text_as(text, form), with `escapes` (which may be NULL) applied. */
void text_put(FILE *stream, const char *text, TextForm form, TextEscapes escapes);

/* Writes one line for a log that CI systems scan, so that no part of it reads as a workflow command. */
void text_put_logged(FILE *stream, const char *text);

/* Prints "spillway: error: " and one such line on stderr. */
void text_complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

TextList text_lines(Pool *pool, const char *text);
char *text_join(Pool *pool, TextList parts, const char *separator);
char *text_size(Pool *pool, int64_t bytes);                    /* "1.5 MiB" */
char *text_count(Pool *pool, int64_t count, const char *noun); /* "1 case", "12,000 cases" */
char *text_number(Pool *pool, int64_t number);                 /* "12,000" */
