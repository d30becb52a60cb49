/* diag.h: mistakes in one input file, shown as where, what, and how to fix it.
 * The same mistake is shown once, however many cases inherit it, and only the first few dozen are shown. */
#pragma once

#include "harness/support/disk.h"
#include "harness/support/table.h"

#include <stdint.h>
#include <stdio.h>

/* Lines and columns count from 1, in characters. */
typedef struct {
    uint32_t line, column, width;
} Span;

typedef struct {
    Pool *pool;
    FILE *stream; /* NULL only counts the mistakes */
    const char *path;
    Bytes text;
    size_t errors;
    Table seen;
    bool last_shown;
} Diag;

void diag_error(Diag *diag, Span span, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Adds advice to the last error. */
void diag_help(Diag *diag, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds the nearest of `words` to `text` as advice, or else all of them. */
void diag_help_choose(Diag *diag, const char *text, const char *const *words);

/* A line of the file without its ending; empty if there is no such line. */
const char *diag_line(Diag *diag, uint32_t line);

Span diag_span_at(const Diag *diag, size_t offset);
