#include "vm/threads/stacks.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    SMALLEST_JAVA_STACK = 136 * KIB, /* HotSpot's */
    C_STACK_EXTRA = 512 * KIB,
    KEPT_WARM_BYTES = 16 * KIB,
    POOL_CAPACITY = 32,
};

typedef struct {
    char *start;
    size_t java_bytes;
} Mapping;

static Mapping pool[POOL_CAPACITY];
static size_t pooled;

static size_t c_stack_bytes(size_t java_bytes) { return 2 * java_bytes + C_STACK_EXTRA; }

static size_t mapping_bytes(size_t java_bytes) {
    return STACKS_GUARD_BYTES + c_stack_bytes(java_bytes) + java_bytes + STACK_RESERVE_BYTES;
}

static char *take_pooled(size_t java_bytes) {
    for (size_t i = pooled; i-- > 0;) {
        if (pool[i].java_bytes != java_bytes) continue;
        char *start = pool[i].start;
        pool[i] = pool[--pooled];
        return start;
    }
    return NULL;
}

/* An unreserved mapping would succeed, but a native thread with such a stack does not start. */
static bool exceeds_physical_memory(size_t bytes) {
    return bytes > GIB && bytes / PAGE_BYTES > (size_t)sysconf(_SC_PHYS_PAGES);
}

static char *map_fresh(size_t java_bytes) {
    size_t bytes = mapping_bytes(java_bytes);
    char *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) return NULL;
    madvise(start, bytes, MADV_NOHUGEPAGE);
    if (mprotect(start, STACKS_GUARD_BYTES, PROT_NONE) == 0) return start;
    munmap(start, bytes);
    return NULL;
}

bool stacks_map(Thread *t, size_t java_bytes) {
    if (exceeds_physical_memory(java_bytes)) return false;
    java_bytes = ALIGN_UP(MAX(java_bytes, SMALLEST_JAVA_STACK), PAGE_BYTES);
    char *start = take_pooled(java_bytes);
    if (!start && !(start = map_fresh(java_bytes))) return false;
    t->c_stack_low = start + STACKS_GUARD_BYTES;
    t->c_stack_high = t->stack_base = t->c_stack_low + c_stack_bytes(java_bytes);
    t->stack_end = t->stack_base + java_bytes;
    return true;
}

void stacks_release(const Thread *t) {
    Mapping mapping = {t->c_stack_low - STACKS_GUARD_BYTES, t->stack_end - t->stack_base};
    if (pooled == POOL_CAPACITY || mapping.java_bytes > 64 * MIB) {
        munmap(mapping.start, mapping_bytes(mapping.java_bytes));
        return;
    }
    madvise(t->c_stack_low, c_stack_bytes(mapping.java_bytes) - KEPT_WARM_BYTES, MADV_DONTNEED);
    madvise(t->stack_base + KEPT_WARM_BYTES, mapping.java_bytes + STACK_RESERVE_BYTES - KEPT_WARM_BYTES, MADV_DONTNEED);
    pool[pooled++] = mapping;
}
