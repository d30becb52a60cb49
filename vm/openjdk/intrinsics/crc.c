/* crc.c: java.util.zip's CRC32 and CRC32C. A long run of bytes is first folded, by carry-less multiplication, into one
 * block that has the same remainder. */
#include "vm/openjdk/builtins.h"
#include "vm/openjdk/intrinsics/array_range.h"

#include <immintrin.h>
#include <string.h>
#include <zlib.h>

enum { BLOCK_BYTES = 256 };

typedef struct {
    uint32_t polynomial; /* with its bits reversed, as in every remainder here */
    uint32_t (*divide)(uint32_t remainder, const uint8_t *next, const uint8_t *end);
    uint64_t factors[2]; /* move the two words of each 16 bytes on by a block */
} Crc;

static uint32_t divide_crc32(uint32_t remainder, const uint8_t *next, const uint8_t *end) {
    return next == end ? remainder : ~(uint32_t)crc32_z(~remainder, next, (size_t)(end - next));
}

static uint32_t divide_crc32c(uint32_t remainder, const uint8_t *next, const uint8_t *end) {
    for (uint64_t word; end - next >= (ptrdiff_t)sizeof word; next += sizeof word) {
        memcpy(&word, next, sizeof word);
        remainder = (uint32_t)_mm_crc32_u64(remainder, word);
    }
    while (next < end) remainder = _mm_crc32_u8(remainder, *next++);
    return remainder;
}

static Crc ieee = {0xEDB88320, divide_crc32, {0}}, castagnoli = {0x82F63B78, divide_crc32c, {0}};

/* The remainder of x to that power, shifted because a product of reversed numbers comes out one bit low. */
static uint64_t factor(const Crc *crc, int power) {
    uint32_t remainder = 1U << 31;
    while (power--) remainder = remainder >> 1 ^ (remainder & 1 ? crc->polynomial : 0);
    return (uint64_t)remainder << 1;
}

typedef void Fold(uint8_t *block, const uint8_t *next, const uint8_t *end, const uint64_t *factors);

#define DEFINE_FOLD(name, Vector, multiply, instructions)                                                           \
    __attribute__((target(instructions))) static void name(uint8_t *block, const uint8_t *next, const uint8_t *end, \
                                                           const uint64_t *factors) {                               \
        enum { COUNT = BLOCK_BYTES / sizeof(Vector) };                                                              \
        Vector sums[COUNT], by, more;                                                                               \
        for (size_t i = 0; i < sizeof by / sizeof *factors; i++) by[i] = (long long)factors[i % 2];                 \
        memcpy(sums, block, sizeof sums);                                                                           \
        while (next < end) {                                                                                        \
            _Pragma("GCC unroll 16") for (int i = 0; i < COUNT; i++, next += sizeof more) {                         \
                memcpy(&more, next, sizeof more);                                                                   \
                sums[i] = multiply(sums[i], by, 0x00) ^ multiply(sums[i], by, 0x11) ^ more;                         \
            }                                                                                                       \
        }                                                                                                           \
        memcpy(block, sums, sizeof sums);                                                                           \
    }
DEFINE_FOLD(fold_128, __m128i, _mm_clmulepi64_si128, "pclmul")
DEFINE_FOLD(fold_512, __m512i, _mm512_clmulepi64_epi128, "avx512f,vpclmulqdq")

static Fold *widest_fold(void) {
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("vpclmulqdq")) return fold_512;
    return __builtin_cpu_supports("pclmul") ? fold_128 : NULL;
}

static uint32_t update(Crc *crc, uint32_t remainder, const uint8_t *next, const uint8_t *end) {
    size_t blocks = (size_t)(end - next) / BLOCK_BYTES;
    Fold *fold = blocks > 1 ? widest_fold() : NULL;
    if (!fold) return crc->divide(remainder, next, end);
    if (!crc->factors[0]) {
        crc->factors[0] = factor(crc, 8 * BLOCK_BYTES + 32);
        crc->factors[1] = factor(crc, 8 * BLOCK_BYTES - 32);
    }
    uint8_t block[BLOCK_BYTES];
    memcpy(block, next, sizeof block);
    for (int i = 0; i < 4; i++) block[i] ^= (uint8_t)(remainder >> 8 * i);
    const uint8_t *rest = next + blocks * BLOCK_BYTES;
    fold(block, next + BLOCK_BYTES, rest, crc->factors);
    return crc->divide(crc->divide(0, block, block + sizeof block), rest, end);
}

/* Each takes the sum so far, the bytes, and an offset. CRC32 then gives a length, and inverts its sum. */
static bool update_crc32(const Value *x, const uint8_t *bytes, Value *result) {
    *result = INT_VALUE((int32_t)~update(&ieee, ~(uint32_t)x[0].i, bytes + x[2].i, bytes + x[2].i + x[3].i));
    return true;
}

/* CRC32C gives the offset of the end. */
static bool update_crc32c(const Value *x, const uint8_t *bytes, Value *result) {
    *result = INT_VALUE((int32_t)update(&castagnoli, x[0].i, bytes + x[2].i, bytes + x[3].i));
    return true;
}

static bool crc32_array(const Value *x, Value *result) {
    return array_has_range(x[1].l, x[2].i, x[3].i) && update_crc32(x, ARRAY_DATA(uint8_t, x[1].l), result);
}

static bool crc32c_array(const Value *x, Value *result) {
    return array_has_range(x[1].l, x[2].i, (int64_t)x[3].i - x[2].i) &&
           update_crc32c(x, ARRAY_DATA(uint8_t, x[1].l), result);
}

static bool crc32_direct(const Value *x, Value *result) { return update_crc32(x, (const uint8_t *)x[1].bits, result); }

static bool crc32c_direct(const Value *x, Value *result) {
    return update_crc32c(x, (const uint8_t *)x[1].bits, result);
}

static const Intrinsic crc32_intrinsics[] = {
    {"updateBytes0", "(I[BII)I", crc32_array},
    {"updateByteBuffer0", "(IJII)I", crc32_direct},
    {0},
};
BUILTINS(crc32, "java/util/zip/CRC32", NULL, crc32_intrinsics);

static const Intrinsic crc32c_intrinsics[] = {
    {"updateBytes", "(I[BII)I", crc32c_array},
    {"updateDirectByteBuffer", "(IJII)I", crc32c_direct},
    {0},
};
BUILTINS(crc32c, "java/util/zip/CRC32C", NULL, crc32c_intrinsics);
