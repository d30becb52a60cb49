/* string_intrinsics.c: the inner loops of String and its two encodings. */
#include "vm/loader/boot_lookup.h"
#include "vm/memory/java_string.h"
#include "vm/openjdk/builtins.h"
#include "vm/openjdk/intrinsics/array_range.h"

#include <string.h>

#define BYTES(value) ARRAY_DATA(uint8_t, (value).l)
#define CHARS(value) ARRAY_DATA(uint16_t, (value).l)

static bool give(Value *result, int32_t number) {
    *result = INT_VALUE(number);
    return true;
}

static bool same_bytes(const Object *a, const Object *b) {
    return a->length == b->length && memcmp(ARRAY_DATA(char, a), ARRAY_DATA(char, b), a->length) == 0;
}

static bool equals(const Value *x, Value *result) {
    const Object *self = x[0].l, *other = x[1].l;
    return give(result, self == other || (other && other->klass == self->klass &&
                                          string_is_latin1(self) == string_is_latin1(other) &&
                                          same_bytes(string_value(self), string_value(other))));
}

static bool hash_code(const Value *x, Value *result) {
    Object *self = x[0].l;
    int32_t *cached = &FIELD(int32_t, self, BOOT_FIELD(known.String, "hash"));
    if (*cached) return give(result, *cached);
    if (!string_is_latin1(self)) return false;
    const Object *value = string_value(self);
    int32_t hash = 0;
    for (int32_t i = 0; i < value->length; i++) hash = 31 * hash + ARRAY_DATA(uint8_t, value)[i];
    *cached = hash;
    return give(result, hash);
}

static bool length(const Value *x, Value *result) { return give(result, string_length(x[0].l)); }

static bool char_at(const Value *x, Value *result) {
    return (uint32_t)x[1].i < (uint32_t)string_length(x[0].l) && give(result, string_char_at(x[0].l, x[1].i));
}

static bool starts_with(const Value *x, Value *result) {
    if (!x[1].l || !string_is_latin1(x[0].l) || !string_is_latin1(x[1].l)) return false;
    const Object *text = string_value(x[0].l), *prefix = string_value(x[1].l);
    return give(result, array_has_range(text, x[2].i, prefix->length) &&
                            memcmp(ARRAY_DATA(char, text) + x[2].i, ARRAY_DATA(char, prefix), prefix->length) == 0);
}

static const Intrinsic string_intrinsics[] = {
    {"equals", "(Ljava/lang/Object;)Z", equals},
    {"hashCode", "()I", hash_code},
    {"length", "()I", length},
    {"charAt", "(I)C", char_at},
    {"startsWith", "(Ljava/lang/String;I)Z", starts_with},
    {0},
};
BUILTINS(string, "java/lang/String", NULL, string_intrinsics);

static bool latin1_compare(const Value *x, Value *result) {
    int32_t shorter = MIN(x[0].l->length, x[1].l->length), i = 0;
    while (i < shorter && BYTES(x[0])[i] == BYTES(x[1])[i]) i++;
    return give(result, i < shorter ? BYTES(x[0])[i] - BYTES(x[1])[i] : x[0].l->length - x[1].l->length);
}

static bool give_position(Value *result, const uint8_t *found, const uint8_t *start) {
    return give(result, found ? (int32_t)(found - start) : -1);
}

/* (text, char, from, end) */
static bool latin1_find_char(const Value *x, Value *result) {
    return array_has_range(x[0].l, x[2].i, x[3].i - x[2].i) &&
           give_position(result, memchr(BYTES(x[0]) + x[2].i, x[1].i, x[3].i - x[2].i), BYTES(x[0]));
}

/* (text, char, from) */
static bool latin1_find_last_char(const Value *x, Value *result) {
    int32_t end = MIN(x[2].i, x[0].l->length - 1) + 1;
    return give_position(result, end > 0 && (uint32_t)x[1].i <= UINT8_MAX ? memrchr(BYTES(x[0]), x[1].i, end) : NULL,
                         BYTES(x[0]));
}

/* (text, its length, wanted, its length, from) */
static bool latin1_find_text(const Value *x, Value *result) {
    return array_has_range(x[0].l, x[4].i, x[1].i - x[4].i) && x[3].i > 0 && array_has_range(x[2].l, 0, x[3].i) &&
           give_position(result, memmem(BYTES(x[0]) + x[4].i, x[1].i - x[4].i, BYTES(x[2]), x[3].i), BYTES(x[0]));
}

/* Units in a char[], or in a byte[] that holds UTF-16. */
static bool has_units(const Object *array, int64_t start, int64_t count) {
    return array && (object_class(array) == known.byte_array ? array_has_range(array, 2 * start, 2 * count)
                                                             : array_has_range(array, start, count));
}

/* This and the next take (source, start, destination, start, count). */
static bool inflate(const Value *x, Value *result) {
    if (!array_has_range(x[0].l, x[1].i, x[4].i) || !has_units(x[2].l, x[3].i, x[4].i)) return false;
    const uint8_t *from = BYTES(x[0]) + x[1].i;
    uint16_t *to = CHARS(x[2]) + x[3].i;
    for (int32_t i = 0, count = x[4].i; i < count; i++) to[i] = from[i];
    return true;
}

/* Declines text that is not all Latin-1, where updates of the JDK differ in what they return. */
static bool compress(const Value *x, Value *result) {
    int32_t count = x[4].i;
    if (!has_units(x[0].l, x[1].i, count) || !array_has_range(x[2].l, x[3].i, count)) return false;
    const uint16_t *from = CHARS(x[0]) + x[1].i;
    for (int32_t i = 0; i < count; i++)
        if (from[i] > UINT8_MAX) return false;
    uint8_t *to = BYTES(x[2]) + x[3].i;
    for (int32_t i = 0; i < count; i++) to[i] = (uint8_t)from[i];
    return give(result, count);
}

static const Intrinsic latin1_intrinsics[] = {
    {"compareTo", "([B[B)I", latin1_compare},
    {"indexOfChar", "([BIII)I", latin1_find_char},
    {"lastIndexOf", "([BII)I", latin1_find_last_char},
    {"indexOf", "([BI[BII)I", latin1_find_text},
    {"inflate", "([BI[CII)V", inflate},
    {"inflate", "([BI[BII)V", inflate},
    {0},
};
BUILTINS(latin1, "java/lang/StringLatin1", NULL, latin1_intrinsics);

static bool utf16_get(const Value *x, Value *result) {
    return has_units(x[0].l, x[1].i, 1) && give(result, CHARS(x[0])[x[1].i]);
}

static bool utf16_put(const Value *x, Value *result) {
    if (!has_units(x[0].l, x[1].i, 1)) return false;
    CHARS(x[0])[x[1].i] = (uint16_t)x[2].i;
    return true;
}

static const Intrinsic utf16_intrinsics[] = {
    {"getChar", "([BI)C", utf16_get},
    {"putChar", "([BII)V", utf16_put},
    {"compress", "([CI[BII)I", compress},
    {"compress", "([BI[BII)I", compress},
    {0},
};
BUILTINS(utf16, "java/lang/StringUTF16", NULL, utf16_intrinsics);

static bool has_negatives(const Value *x, Value *result) {
    if (!array_has_range(x[0].l, x[1].i, x[2].i)) return false;
    uint8_t bits = 0;
    for (const uint8_t *p = BYTES(x[0]) + x[1].i, *end = p + x[2].i; p < end; p++) bits |= *p;
    return give(result, bits >> 7);
}

static const Intrinsic coding_intrinsics[] = {{"hasNegatives", "([BII)Z", has_negatives}, {0}};
BUILTINS(string_coding, "java/lang/StringCoding", NULL, coding_intrinsics);
