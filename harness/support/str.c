#include "harness/support/str.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_SLIP = 40 };

bool str_equal(const char *a, const char *b) { return a && b && strcmp(a, b) == 0; }

bool str_starts(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

bool str_ends(const char *text, const char *suffix) {
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

int str_index(const char *text, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (str_equal(text, words[i])) return i;
    return -1;
}

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* Levenshtein's distance, blind to letter case. `b` is at most LONGEST_SLIP long. */
static size_t edit_distance(const char *a, const char *b) {
    size_t row[LONGEST_SLIP + 1], length = strlen(b);
    for (size_t j = 0; j <= length; j++) row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replace = diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
            diagonal = row[j];
            row[j] = least(replace, least(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *str_nearest(const char *text, const char *const *words) {
    size_t length = strlen(text), best = length / 3 + (length > 3 ? 2 : 1);
    if (length > LONGEST_SLIP) return NULL;
    const char *nearest = NULL;
    for (; *words; words++) {
        size_t distance = edit_distance(*words, text);
        if (distance >= best) continue;
        best = distance;
        nearest = *words;
    }
    return nearest;
}

const char *str_choices(Pool *pool, const char *const *words) {
    const char *text = pool_format(pool, "`%s`", words[0]);
    for (size_t i = 1; words[i]; i++)
        text = pool_format(pool, "%s%s`%s`", text, words[i + 1] ? ", " : " or ", words[i]);
    return text;
}

const char *str_clip(Pool *pool, const char *text, size_t limit) {
    if (strnlen(text, limit + 1) <= limit) return pool_copy(pool, text);
    while (limit && (text[limit] & 0xC0) == 0x80) limit--;
    return pool_format(pool, "%.*s...", (int)limit, text);
}

const char *str_shell_quote(Pool *pool, const char *text) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@%";
    if (*text && !text[strspn(text, plain)]) return text;
    char *quoted = pool_alloc(pool, 4 * strlen(text) + 3), *end = quoted;
    *end++ = '\'';
    for (; *text; text++) {
        if (*text == '\'') end = stpcpy(end, "'\\'");
        *end++ = *text;
    }
    *end = '\'';
    return quoted;
}

void str_add(Pool *pool, TextList *list, const char *text) { *LIST_ADD(pool, *list) = text; }

void str_add_all(Pool *pool, TextList *list, TextList more) {
    FOR_EACH (text, more) str_add(pool, list, *text);
}

void str_add_words(Pool *pool, TextList *list, const char *const *words) {
    for (; *words; words++) str_add(pool, list, *words);
}

bool str_listed(TextList list, const char *text) {
    FOR_EACH (item, list)
        if (str_equal(*item, text)) return true;
    return false;
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void str_sort(TextList *list) { LIST_SORT(*list, compare_texts); }

TextList str_split(Pool *pool, const char *text, const char *separators) {
    TextList pieces = {0};
    char *rest;
    for (char *piece = strtok_r(pool_copy(pool, text), separators, &rest); piece;
         piece = strtok_r(NULL, separators, &rest))
        str_add(pool, &pieces, piece);
    return pieces;
}

TextList str_split_quoted(Pool *pool, const char *text) {
    TextList words = {0};
    char *end = pool_alloc(pool, strlen(text) + 1);
    while (*(text += strspn(text, " \t\n"))) {
        str_add(pool, &words, end);
        for (int quote = 0; *text && (quote || !strchr(" \t\n", *text)); text++) {
            if (quote ? *text == quote : *text == '"' || *text == '\'')
                quote = quote ? 0 : (unsigned char)*text;
            else
                *end++ = *text;
        }
        end++;
    }
    return words;
}
