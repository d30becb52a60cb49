/* unsafe_access.c: Unsafe's loads, stores and atomic updates. One CPU runs all threads in turn, so each is a plain
 * access whatever its memory order, and a fence does nothing. Arguments are (unsafe, base, offset, values...). */
#include "vm/openjdk/builtins.h"

static inline void *place(const Value *arguments) { return (void *)(arguments[1].bits + arguments[2].bits); }

#define ACCESSORS(Name, Type, member, loaded)                       \
    static bool get_##Name(const Value *arguments, Value *result) { \
        Type value = *(Type *)place(arguments);                     \
        *result = loaded;                                           \
        return true;                                                \
    }                                                               \
    static bool put_##Name(const Value *arguments, Value *result) { \
        *(Type *)place(arguments) = (Type)arguments[3].member;      \
        return true;                                                \
    }
ACCESSORS(Boolean, uint8_t, i, INT_VALUE(value != 0))
ACCESSORS(Byte, int8_t, i, INT_VALUE((int32_t)value))
ACCESSORS(Short, int16_t, i, INT_VALUE(value))
ACCESSORS(Char, uint16_t, i, INT_VALUE(value))
ACCESSORS(Int, int32_t, i, INT_VALUE(value))
ACCESSORS(Long, int64_t, j, LONG_VALUE(value))

static bool get_Reference(const Value *arguments, Value *result) {
    *result = REF_VALUE(ref_decode(*(HeapRef *)place(arguments)));
    return true;
}

static bool put_Reference(const Value *arguments, Value *result) {
    ref_store(place(arguments), arguments[3].l);
    return true;
}

/* `result` may be one of the arguments, so it is written last. */
#define ATOMICS(Name, member)                                                                    \
    static bool exchange_##Name(const Value *arguments, Value *result) {                         \
        Value old;                                                                               \
        get_##Name(arguments, &old);                                                             \
        if (old.member == arguments[3].member)                                                   \
            put_##Name((Value[]){arguments[0], arguments[1], arguments[2], arguments[4]}, NULL); \
        *result = old;                                                                           \
        return true;                                                                             \
    }                                                                                            \
    static bool compare_and_set_##Name(const Value *arguments, Value *result) {                  \
        Value old;                                                                               \
        exchange_##Name(arguments, &old);                                                        \
        *result = INT_VALUE(old.member == arguments[3].member);                                  \
        return true;                                                                             \
    }                                                                                            \
    static bool get_and_set_##Name(const Value *arguments, Value *result) {                      \
        Value old;                                                                               \
        get_##Name(arguments, &old);                                                             \
        put_##Name(arguments, NULL);                                                             \
        *result = old;                                                                           \
        return true;                                                                             \
    }
ATOMICS(Int, i)
ATOMICS(Long, j)
ATOMICS(Reference, l)

static bool get_and_add_int(const Value *arguments, Value *result) {
    int32_t *field = place(arguments), old = *field;
    *field = old + arguments[3].i;
    *result = INT_VALUE(old);
    return true;
}

static bool get_and_add_long(const Value *arguments, Value *result) {
    int64_t *field = place(arguments), old = *field;
    *field = old + arguments[3].j;
    *result = LONG_VALUE(old);
    return true;
}

static bool fence(const Value *arguments, Value *result) { return true; }

#define AT "(Ljava/lang/Object;J"
#define REFERENCE "Ljava/lang/Object;"
/* clang-format off */
#define GET_AND_PUT(Name, type, As, get_order, put_order) \
    {"get" #Name get_order, AT ")" type, get_##As},       \
    {"put" #Name put_order, AT type ")V", put_##As}
#define PLAIN_ROWS(Name, type, As)       \
    GET_AND_PUT(Name, type, As, "", ""), \
    GET_AND_PUT(Name, type, As, "Volatile", "Volatile")
#define UNALIGNED_ROWS(Name, type) GET_AND_PUT(Name, type, Name, "Unaligned", "Unaligned")
#define ATOMIC_ROWS(Name, type)                                            \
    GET_AND_PUT(Name, type, Name, "Acquire", "Release"),                   \
    GET_AND_PUT(Name, type, Name, "Opaque", "Opaque"),                     \
    {"compareAndSet" #Name, AT type type ")Z", compare_and_set_##Name},     \
    {"weakCompareAndSet" #Name, AT type type ")Z", compare_and_set_##Name}, \
    {"compareAndExchange" #Name, AT type type ")" type, exchange_##Name},  \
    {"getAndSet" #Name, AT type ")" type, get_and_set_##Name}
/* clang-format on */

static const Intrinsic intrinsics[] = {
    PLAIN_ROWS(Reference, REFERENCE, Reference),
    PLAIN_ROWS(Int, "I", Int),
    PLAIN_ROWS(Long, "J", Long),
    PLAIN_ROWS(Boolean, "Z", Boolean),
    PLAIN_ROWS(Byte, "B", Byte),
    PLAIN_ROWS(Short, "S", Short),
    PLAIN_ROWS(Char, "C", Char),
    PLAIN_ROWS(Float, "F", Int),
    PLAIN_ROWS(Double, "D", Long),
    ATOMIC_ROWS(Reference, REFERENCE),
    ATOMIC_ROWS(Int, "I"),
    ATOMIC_ROWS(Long, "J"),
    UNALIGNED_ROWS(Short, "S"),
    UNALIGNED_ROWS(Char, "C"),
    UNALIGNED_ROWS(Int, "I"),
    UNALIGNED_ROWS(Long, "J"),
    {"getAndAddInt", AT "I)I", get_and_add_int},
    {"getAndAddLong", AT "J)J", get_and_add_long},
    {"loadFence", "()V", fence},
    {"storeFence", "()V", fence},
    {"fullFence", "()V", fence},
    {0},
};
BUILTINS(unsafe_access, "jdk/internal/misc/Unsafe", NULL, intrinsics);
