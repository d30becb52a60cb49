/* crc32c.c: java.util.zip.CRC32C by the processor's own instruction. */
#include "vm/openjdk/builtins.h"
#include "vm/openjdk/intrinsics/array_range.h"

#include <nmmintrin.h>
#include <string.h>

static Value update(uint32_t crc, const uint8_t *next, const uint8_t *end) {
    for (uint64_t word; end - next >= (ptrdiff_t)sizeof word; next += sizeof word) {
        memcpy(&word, next, sizeof word);
        crc = (uint32_t)_mm_crc32_u64(crc, word);
    }
    while (next < end) crc = _mm_crc32_u8(crc, *next++);
    return INT_VALUE((int32_t)crc);
}

/* Each takes the sum so far, the bytes, and the offsets of their start and end. */
static bool update_bytes(const Value *x, Value *result) {
    if (!array_has_range(x[1].l, x[2].i, (int64_t)x[3].i - x[2].i)) return false;
    *result = update(x[0].i, ARRAY_DATA(uint8_t, x[1].l) + x[2].i, ARRAY_DATA(uint8_t, x[1].l) + x[3].i);
    return true;
}

static bool update_direct(const Value *x, Value *result) {
    *result = update(x[0].i, (const uint8_t *)x[1].bits + x[2].i, (const uint8_t *)x[1].bits + x[3].i);
    return true;
}

static const Intrinsic intrinsics[] = {
    {"updateBytes", "(I[BII)I", update_bytes},
    {"updateDirectByteBuffer", "(IJII)I", update_direct},
    {0},
};
BUILTINS(crc32c, "java/util/zip/CRC32C", NULL, intrinsics);
