/* float_bits.c: the casts between floating-point numbers and their bits, which in a register change nothing. */
#include "vm/openjdk/builtins.h"

static bool same_bits(const Value *arguments, Value *result) {
    *result = arguments[0];
    return true;
}

static const Intrinsic float_intrinsics[] = {
    {"floatToRawIntBits", "(F)I", same_bits},
    {"intBitsToFloat", "(I)F", same_bits},
    {0},
};
BUILTINS(float_bits, "java/lang/Float", NULL, float_intrinsics);

static const Intrinsic double_intrinsics[] = {
    {"doubleToRawLongBits", "(D)J", same_bits},
    {"longBitsToDouble", "(J)D", same_bits},
    {0},
};
BUILTINS(double_bits, "java/lang/Double", NULL, double_intrinsics);
