/* math_intrinsics.c: Math and the bit operations of Integer and Long. As on HotSpot, Math's transcendental functions
 * are the platform's, within one unit in the last place, and StrictMath keeps the JDK's own. */
#include "vm/openjdk/builtins.h"

#include <math.h>

#define DEFINE(name, value)                           \
    static bool name(const Value *x, Value *result) { \
        *result = value;                              \
        return true;                                  \
    }
#define DOUBLE_VALUE(number) ((Value){.d = (number)})
#define OF_DOUBLE(function) DEFINE(math_##function, DOUBLE_VALUE(function(x[0].d)))

/* C reduces a huge angle less exactly than Java demands, so the method itself takes those. */
#define OF_ANGLE(function)                                       \
    static bool math_##function(const Value *x, Value *result) { \
        if (fabs(x->d) > 1e8) return false;                      \
        result->d = function(x->d);                              \
        return true;                                             \
    }

OF_ANGLE(sin)
OF_ANGLE(cos)
OF_ANGLE(tan)
OF_DOUBLE(exp)
OF_DOUBLE(log)
OF_DOUBLE(sqrt)
OF_DOUBLE(floor)
OF_DOUBLE(ceil)
OF_DOUBLE(rint)
OF_DOUBLE(fabs)
/* C's log10 is rounded less well than HotSpot's. */
DEFINE(math_log10, DOUBLE_VALUE((double)log10l(x[0].d)))
DEFINE(math_fma, DOUBLE_VALUE(fma(x[0].d, x[1].d, x[2].d)))
DEFINE(min_int, INT_VALUE(MIN(x[0].i, x[1].i)))
DEFINE(max_int, INT_VALUE(MAX(x[0].i, x[1].i)))
DEFINE(multiply_high, LONG_VALUE((int64_t)((__int128)x[0].j *x[1].j >> 64)))

static double power(double base, double exponent) {
    /* HotSpot rounds these two exactly, and programs compare them with the plain operations. */
    if (exponent == 2) return base * base;
    if (exponent == 0.5 && base > 0) return sqrt(base);
    return fabs(base) == 1 && !isfinite(exponent) ? NAN : pow(base, exponent); /* C makes 1 of these */
}
DEFINE(math_pow, DOUBLE_VALUE(power(x[0].d, x[1].d)))

static const Intrinsic math_intrinsics[] = {
    {"sin", "(D)D", math_sin},
    {"cos", "(D)D", math_cos},
    {"tan", "(D)D", math_tan},
    {"exp", "(D)D", math_exp},
    {"log", "(D)D", math_log},
    {"log10", "(D)D", math_log10},
    {"sqrt", "(D)D", math_sqrt},
    {"pow", "(DD)D", math_pow},
    {"floor", "(D)D", math_floor},
    {"ceil", "(D)D", math_ceil},
    {"rint", "(D)D", math_rint},
    {"abs", "(D)D", math_fabs},
    {"fma", "(DDD)D", math_fma},
    {"min", "(II)I", min_int},
    {"max", "(II)I", max_int},
    {"multiplyHigh", "(JJ)J", multiply_high},
    {0},
};
BUILTINS(math, "java/lang/Math", NULL, math_intrinsics);

static const Intrinsic strict_math_intrinsics[] = {{"sqrt", "(D)D", math_sqrt}, {0}};
BUILTINS(strict_math, "java/lang/StrictMath", NULL, strict_math_intrinsics);

DEFINE(int_leading_zeros, INT_VALUE(x->i ? __builtin_clz(x->i) : 32))
DEFINE(int_trailing_zeros, INT_VALUE(x->i ? __builtin_ctz(x->i) : 32))
DEFINE(int_bit_count, INT_VALUE(__builtin_popcount(x->i)))
DEFINE(int_reverse_bytes, INT_VALUE(__builtin_bswap32(x->i)))

static const Intrinsic integer_intrinsics[] = {
    {"numberOfLeadingZeros", "(I)I", int_leading_zeros},
    {"numberOfTrailingZeros", "(I)I", int_trailing_zeros},
    {"bitCount", "(I)I", int_bit_count},
    {"reverseBytes", "(I)I", int_reverse_bytes},
    {0},
};
BUILTINS(integer_bits, "java/lang/Integer", NULL, integer_intrinsics);

DEFINE(long_leading_zeros, INT_VALUE(x->j ? __builtin_clzll(x->j) : 64))
DEFINE(long_trailing_zeros, INT_VALUE(x->j ? __builtin_ctzll(x->j) : 64))
DEFINE(long_bit_count, INT_VALUE(__builtin_popcountll(x->j)))
DEFINE(long_reverse_bytes, LONG_VALUE(__builtin_bswap64(x->j)))

static const Intrinsic long_intrinsics[] = {
    {"numberOfLeadingZeros", "(J)I", long_leading_zeros},
    {"numberOfTrailingZeros", "(J)I", long_trailing_zeros},
    {"bitCount", "(J)I", long_bit_count},
    {"reverseBytes", "(J)J", long_reverse_bytes},
    {0},
};
BUILTINS(long_bits, "java/lang/Long", NULL, long_intrinsics);
