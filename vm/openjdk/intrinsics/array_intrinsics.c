/* array_intrinsics.c: filling and comparing arrays, and BigInteger's multiplication. */
#include "vm/core/class.h"
#include "vm/openjdk/builtins.h"
#include "vm/openjdk/intrinsics/array_range.h"

#include <string.h>

/* The value's low bytes are the element, whatever its primitive type. */
static bool fill_range(Object *array, int32_t start, int32_t end, Value value) {
    if (!array_has_range(array, start, (int64_t)end - start)) return false;
    size_t size = (size_t)1 << object_class(array)->element_shift, bytes = size * (end - start);
    char *first = ARRAY_DATA(char, array) + size * start;
    if (bytes) memcpy(first, &value, size);
    for (size_t done = size; done < bytes; done *= 2) memcpy(first + done, first, MIN(done, bytes - done));
    return true;
}

static bool fill_all(const Value *x, Value *result) { return x[0].l && fill_range(x[0].l, 0, x[0].l->length, x[1]); }

static bool fill_part(const Value *x, Value *result) { return fill_range(x[0].l, x[1].i, x[2].i, x[3]); }

#define FILLS(type) \
    {"fill", "([" type type ")V", fill_all}, { "fill", "([" type "II" type ")V", fill_part }
static const Intrinsic arrays_intrinsics[] = {FILLS("Z"), FILLS("B"), FILLS("C"), FILLS("S"), FILLS("I"),
                                              FILLS("J"), FILLS("F"), FILLS("D"), {0}};
BUILTINS(arrays, "java/util/Arrays", NULL, arrays_intrinsics);

/* (base, offset, base, offset, elements, log2 of their size), as Unsafe addresses them. Gives the first element that
 * differs, or the complement of the number left unchecked, which is none. */
static bool mismatch(const Value *x, Value *result) {
    const char *a = (const char *)((uintptr_t)x[0].l + x[1].j), *b = (const char *)((uintptr_t)x[2].l + x[3].j);
    size_t bytes = (size_t)x[4].i << x[5].i, i = 0;
    while (i + 8 <= bytes && memcmp(a + i, b + i, 8) == 0) i += 8;
    while (i < bytes && a[i] == b[i]) i++;
    *result = INT_VALUE(i < bytes ? (int32_t)(i >> x[5].i) : ~0);
    return true;
}

static const Intrinsic support_intrinsics[] = {
    {"vectorizedMismatch", "(Ljava/lang/Object;JLjava/lang/Object;JII)I", mismatch}, {0}};
BUILTINS(arrays_support, "jdk/internal/util/ArraysSupport", NULL, support_intrinsics);

/* Adds `factor` times `digits` to the digits that end at `sum_end`, most significant first. Returns the carry. */
static uint32_t add_product(uint32_t *sum_end, const uint32_t *digits, int32_t count, uint32_t factor) {
    uint64_t carry = 0;
    while (count--) {
        carry += (uint64_t)digits[count] * factor + *--sum_end;
        *sum_end = (uint32_t)carry;
        carry >>= 32;
    }
    return (uint32_t)carry;
}

#define DIGITS(value) ARRAY_DATA(uint32_t, (value).l)

/* (sum, digits, digits to skip at the end of the sum, count, factor) */
static bool multiply_add(const Value *x, Value *result) {
    if (!x[0].l || !array_has_range(x[0].l, x[2].i, x[3].i) || !array_has_range(x[1].l, 0, x[3].i)) return false;
    *result = INT_VALUE(add_product(DIGITS(x[0]) + x[0].l->length - x[2].i, DIGITS(x[1]), x[3].i, x[4].i));
    return true;
}

/* (x, count, y, count, product) */
static bool multiply(const Value *x, Value *result) {
    int32_t x_count = x[1].i, y_count = x[3].i;
    if (!array_has_range(x[0].l, 0, x_count) || !array_has_range(x[2].l, 0, y_count) ||
        !array_has_range(x[4].l, 0, (int64_t)x_count + y_count) || x[4].l == x[0].l || x[4].l == x[2].l)
        return false;
    uint32_t *product = DIGITS(x[4]);
    memset(product + x_count, 0, y_count * sizeof *product);
    for (int32_t i = x_count; i--;)
        product[i] = add_product(product + i + 1 + y_count, DIGITS(x[2]), y_count, DIGITS(x[0])[i]);
    *result = x[4];
    return true;
}

static const Intrinsic big_integer_intrinsics[] = {
    {"implMulAdd", "([I[IIII)I", multiply_add},
    {"implMultiplyToLen", "([II[II[I)[I", multiply},
    {0},
};
BUILTINS(big_integer, "java/math/BigInteger", NULL, big_integer_intrinsics);
