/* unsafe_memory.c: Unsafe's blocks of native memory and its bulk operations, whose arguments Java has checked. */
#include "vm/memory/native_memory.h"
#include "vm/memory/sparse.h"
#include "vm/openjdk/builtins.h"

#include <string.h>

static jlong allocate(Thread *t, Handle unsafe, jlong bytes) { return (jlong)native_memory_alloc(t, bytes); }

static jlong reallocate(Thread *t, Handle unsafe, jlong address, jlong bytes) {
    return (jlong)native_memory_realloc(t, (void *)address, bytes);
}

static void release(Thread *t, Handle unsafe, jlong address) { native_memory_free((void *)address); }

/* `pair` is a base, which may be null, and an offset. */
static uint8_t *place(const Value *pair) { return (uint8_t *)(pair[0].bits + pair[1].bits); }

static bool set_memory(const Value *arguments, Value *result) {
    if (!arguments[4].i)
        sparse_clear(place(arguments + 1), arguments[3].j);
    else
        memset(place(arguments + 1), arguments[4].i, arguments[3].j);
    return true;
}

static bool copy_memory(const Value *arguments, Value *result) {
    memmove(place(arguments + 3), place(arguments + 1), arguments[5].j);
    return true;
}

static bool copy_swap_memory(const Value *arguments, Value *result) {
    copy_memory(arguments, result);
    uint8_t *element = place(arguments + 3), *end = element + arguments[5].j;
    for (int64_t size = arguments[6].j; element < end; element += size) {
        for (uint8_t *low = element, *high = element + size - 1; low < high; low++, high--) {
            uint8_t byte = *low;
            *low = *high;
            *high = byte;
        }
    }
    return true;
}

static const Native natives[] = {
    {"allocateMemory0", "(J)J", allocate},
    {"reallocateMemory0", "(JJ)J", reallocate},
    {"freeMemory0", "(J)V", release},
    {0},
};
static const Intrinsic intrinsics[] = {
    {"setMemory0", "(Ljava/lang/Object;JJB)V", set_memory},
    {"copyMemory0", "(Ljava/lang/Object;JLjava/lang/Object;JJ)V", copy_memory},
    {"copySwapMemory0", "(Ljava/lang/Object;JLjava/lang/Object;JJJ)V", copy_swap_memory},
    {0},
};
BUILTINS(unsafe_memory, "jdk/internal/misc/Unsafe", natives, intrinsics);
