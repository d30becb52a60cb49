/* interp_arithmetic.c: handlers that move, compute and convert values. */
#include "vm/exec/boxing.h"
#include "vm/exec/interp.h"

#include <math.h>

ALWAYS_INLINE Value float_value(float number) { return INT_VALUE((Value){.f = number}.i); }
#define DOUBLE_VALUE(number) ((Value){.d = (number)})

#define COMPUTE(name, value) \
    HANDLER(name) {          \
        R(a) = value;        \
        next(pc, frame, t);  \
    }

COMPUTE(MOVE, R(b))
COMPUTE(CONST, LONG_VALUE(pc->imm))
COMPUTE(LOAD_ROOT, REF_VALUE(*(Object **)low_to(pc->address)))

HANDLER(CONST_WIDE) {
    R(a) = *(const Value *)(pc + 1);
    next(pc + 1, frame, t);
}

HANDLER(UNBOX) {
    box_open(R(b).l, &R(a));
    next(pc, frame, t);
}

/* Everything but division. `x` and `y` are of the signed type. */
#define INTEGER_HANDLERS(prefix, VALUE, Unsigned, x, y)                          \
    COMPUTE(prefix##ADD, VALUE(x + y))                                           \
    COMPUTE(prefix##SUB, VALUE(x - y))                                           \
    COMPUTE(prefix##MUL, VALUE((x) * (y)))                                       \
    COMPUTE(prefix##AND, VALUE((x) & (y)))                                       \
    COMPUTE(prefix##OR, VALUE(x | y))                                            \
    COMPUTE(prefix##XOR, VALUE(x ^ y))                                           \
    COMPUTE(prefix##SHL, VALUE((Unsigned)x << (y & (sizeof(Unsigned) * 8 - 1)))) \
    COMPUTE(prefix##SHR, VALUE(x >> (y & (sizeof(Unsigned) * 8 - 1))))           \
    COMPUTE(prefix##USHR, VALUE((Unsigned)x >> (y & (sizeof(Unsigned) * 8 - 1))))

INTEGER_HANDLERS(INT_, INT_VALUE, uint32_t, R(b).i, R(c).i)
INTEGER_HANDLERS(LONG_, LONG_VALUE, uint64_t, R(b).j, R(c).j)
INTEGER_HANDLERS(INT_IMM_, INT_VALUE, uint32_t, R(b).i, pc->imm)
INTEGER_HANDLERS(LONG_IMM_, LONG_VALUE, uint64_t, R(b).j, (int64_t)pc->imm)

/* The processor traps on MIN_VALUE / -1, where Java wraps. */
#define DIVIDE(name, VALUE, member, operator, by_minus_one)                                            \
    HANDLER(name) {                                                                                    \
        if (unlikely(!R(c).member)) return op_throw_division_by_zero(pc, frame, t);                    \
        R(a) = VALUE(unlikely(R(c).member == -1) ? (by_minus_one) : R(b).member operator R(c).member); \
        next(pc, frame, t);                                                                            \
    }

DIVIDE(INT_DIV, INT_VALUE, i, /, -R(b).i)
DIVIDE(INT_REM, INT_VALUE, i, %, 0)
DIVIDE(LONG_DIV, LONG_VALUE, j, /, -R(b).j)
DIVIDE(LONG_REM, LONG_VALUE, j, %, 0)
COMPUTE(INT_IMM_DIV, INT_VALUE(R(b).i / pc->imm))
COMPUTE(INT_IMM_REM, INT_VALUE(R(b).i % pc->imm))
COMPUTE(LONG_IMM_DIV, LONG_VALUE(R(b).j / pc->imm))
COMPUTE(LONG_IMM_REM, LONG_VALUE(R(b).j % pc->imm))
COMPUTE(INT_NEG, INT_VALUE(-R(b).i))
COMPUTE(LONG_NEG, LONG_VALUE(-R(b).j))

/* A remainder is exact in any precision, and the long one is a few instructions where the others loop over bits. */
#define FLOATING_HANDLERS(prefix, VALUE, member)                                          \
    COMPUTE(prefix##ADD, VALUE(R(b).member + R(c).member))                                \
    COMPUTE(prefix##SUB, VALUE(R(b).member - R(c).member))                                \
    COMPUTE(prefix##MUL, VALUE(R(b).member *R(c).member))                                 \
    COMPUTE(prefix##DIV, VALUE(R(b).member / R(c).member))                                \
    COMPUTE(prefix##REM, VALUE((__typeof__(R(b).member))fmodl(R(b).member, R(c).member))) \
    COMPUTE(prefix##NEG, VALUE(-R(b).member))

FLOATING_HANDLERS(FLOAT_, float_value, f)
FLOATING_HANDLERS(DOUBLE_, DOUBLE_VALUE, d)

ALWAYS_INLINE int32_t saturate_to_int(double x) {
    if (likely(fabs(x) < 0x1p31)) return (int32_t)x;
    return isnan(x) ? 0 : x < 0 ? INT32_MIN : INT32_MAX;
}

ALWAYS_INLINE int64_t saturate_to_long(double x) {
    if (likely(fabs(x) < 0x1p63)) return (int64_t)x;
    return isnan(x) ? 0 : x < 0 ? INT64_MIN : INT64_MAX;
}

COMPUTE(I2L, LONG_VALUE(R(b).i))
COMPUTE(I2F, float_value((float)R(b).i))
COMPUTE(I2D, DOUBLE_VALUE(R(b).i))
COMPUTE(L2I, INT_VALUE(R(b).i))
COMPUTE(L2F, float_value((float)R(b).j))
COMPUTE(L2D, DOUBLE_VALUE((double)R(b).j))
COMPUTE(F2I, INT_VALUE(saturate_to_int(R(b).f)))
COMPUTE(F2L, LONG_VALUE(saturate_to_long(R(b).f)))
COMPUTE(F2D, DOUBLE_VALUE(R(b).f))
COMPUTE(D2I, INT_VALUE(saturate_to_int(R(b).d)))
COMPUTE(D2L, LONG_VALUE(saturate_to_long(R(b).d)))
COMPUTE(D2F, float_value((float)R(b).d))
COMPUTE(I2B, INT_VALUE((int8_t)R(b).i))
COMPUTE(I2C, INT_VALUE((uint16_t)R(b).i))
COMPUTE(I2S, INT_VALUE((int16_t)R(b).i))

/* 1 where either is NaN. */
#define ORDER(x, y) ((x) < (y) ? -1 : (x) == (y) ? 0 : 1)
COMPUTE(LCMP, INT_VALUE(ORDER(R(b).j, R(c).j)))
COMPUTE(FCMPL, INT_VALUE(-ORDER(R(c).f, R(b).f)))
COMPUTE(FCMPG, INT_VALUE(ORDER(R(b).f, R(c).f)))
COMPUTE(DCMPL, INT_VALUE(-ORDER(R(c).d, R(b).d)))
COMPUTE(DCMPG, INT_VALUE(ORDER(R(b).d, R(c).d)))
