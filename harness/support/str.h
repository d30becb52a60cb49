/* str.h: operations on strings and lists of strings. Results live in the pool given.
 * A `words` array ends with NULL. */
#pragma once

#include "reports/pool.h"
#include "reports/text.h"

#include <stdbool.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

bool str_equal(const char *a, const char *b); /* NULL equals nothing */
bool str_starts(const char *text, const char *prefix);
bool str_ends(const char *text, const char *suffix);

/* The index of `text` among `words`, or -1. */
int str_index(const char *text, const char *const *words);

/* The word that `text` is most likely a slip for, or NULL if none is close. */
const char *str_nearest(const char *text, const char *const *words);

/* "`a`, `b` or `c`" */
const char *str_choices(Pool *pool, const char *const *words);

/* `text`, cut to about `limit` bytes at a character boundary, with "..." if anything was cut. */
const char *str_clip(Pool *pool, const char *text, size_t limit);

/* `text` as one word of a shell command, for people to paste. */
const char *str_shell_quote(Pool *pool, const char *text);

void str_add(Pool *pool, TextList *list, const char *text);
void str_add_all(Pool *pool, TextList *list, TextList more);
void str_add_words(Pool *pool, TextList *list, const char *const *words);
#define STR_ADDF(pool, list, ...) str_add(pool, list, pool_format(pool, __VA_ARGS__))

bool str_listed(TextList list, const char *text);
void str_sort(TextList *list);

/* The pieces of `text` between any of the `separators`, without empty ones. */
TextList str_split(Pool *pool, const char *text, const char *separators);

/* The words of `text`, where quotes hold spaces together. Nothing else is special. */
TextList str_split_quoted(Pool *pool, const char *text);
