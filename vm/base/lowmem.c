#include "vm/base/lowmem.h"

#include <string.h>
#include <sys/mman.h>

/* AddressSanitizer owns all from 2 GiB up, and a program that is not position-independent lies below 1.25 GiB. */
#ifdef __SANITIZE_ADDRESS__
#define LOW_START (256 * MIB)
#define LOW_END (768 * MIB)
#else
#define LOW_START (1280 * MIB)
#define LOW_END (4 * GIB)
#endif

enum {
    GRAIN = 16,
    EXACT_CLASSES = 32, /* sizes up to 512 are exact; larger ones have eight classes to each power of two */
    CLASS_COUNT = EXACT_CLASSES + 8 * 24,
    MAP_STEP = 2 * MIB,
    PAGE = 4 * KIB,
    SPARE = 64 * MIB, /* kept for requests that cannot be refused */
};

typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

static FreeBlock *free_blocks[CLASS_COUNT];
static uintptr_t top = LOW_START, mapped_end = LOW_START;

/* Rounds *bytes up to the size of its class. */
static size_t size_class(size_t *bytes) {
    *bytes = ALIGN_UP(MAX(*bytes, 1), GRAIN);
    if (*bytes <= EXACT_CLASSES * GRAIN) return *bytes / GRAIN - 1;
    int shift = 60 - __builtin_clzl(*bytes - 1);
    size_t eighths = ((*bytes - 1) >> shift) + 1;
    *bytes = eighths << shift;
    return EXACT_CLASSES + (shift - 6) * 8 + (eighths - 9);
}

static void map_up_to(uintptr_t end) {
    size_t bytes = ALIGN_UP(end, MAP_STEP) - mapped_end;
    if (end > LOW_END || mmap((void *)mapped_end, bytes, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) == MAP_FAILED)
        fatal_out_of_memory("class metadata", bytes);
    madvise((void *)mapped_end, bytes, MADV_HUGEPAGE);
    mapped_end += bytes;
}

void *lowmem_alloc(size_t bytes) {
    FreeBlock **list = &free_blocks[size_class(&bytes)];
    FreeBlock *block = *list;
    if (block) {
        *list = block->next;
        return memset(block, 0, bytes);
    }
    if (top + bytes > mapped_end) map_up_to(top + bytes);
    top += bytes;
    return (void *)(top - bytes);
}

bool lowmem_has_room(size_t bytes) { return free_blocks[size_class(&bytes)] || top + bytes + SPARE <= LOW_END; }

void lowmem_free(void *block, size_t bytes) {
    FreeBlock **list = &free_blocks[size_class(&bytes)];
    uintptr_t first_page = ALIGN_UP((uintptr_t)block + sizeof(FreeBlock), PAGE);
    uintptr_t last_page = ALIGN_DOWN((uintptr_t)block + bytes, PAGE);
    if (first_page < last_page) madvise((void *)first_page, last_page - first_page, MADV_DONTNEED);
    ((FreeBlock *)block)->next = *list;
    *list = block;
}

uintptr_t lowmem_end(void) { return LOW_END; }
