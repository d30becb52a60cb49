#include "vm/base/lowmem.h"

#include "vm/base/vec.h"

#include <linux/mman.h>
#include <malloc.h>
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
    MAP_STEP = HUGE_PAGE_BYTES,
    SPARE = 64 * MIB, /* kept for requests that cannot be refused */
    LEAST_RUN = 16 * KIB,
    LEAST_TRIM = 4 * MIB,
};

typedef struct FreeBlock {
    struct FreeBlock *next;
    size_t bytes;
} FreeBlock;

typedef struct {
    char *start, *end;
} Run;

static FreeBlock *free_blocks[CLASS_COUNT];
static size_t listed_bytes, listed_after_trim;
static VEC(Run) runs; /* zeroed stretches that were freed, used up from the last */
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
    /* A small program ends within the second step, and would leave much of a huge page unused. */
    if (mapped_end != LOW_START + MAP_STEP) madvise((void *)mapped_end, bytes, MADV_HUGEPAGE);
    mapped_end += bytes;
}

static void list_block(void *block, size_t bytes) {
    FreeBlock **list = &free_blocks[size_class(&bytes)];
    *(FreeBlock *)block = (FreeBlock){*list, bytes};
    *list = block;
    listed_bytes += bytes;
}

/* As few blocks as the size classes allow. */
static void list_piece(Run run) {
    while (run.start < run.end) {
        size_t bytes = (size_t)(run.end - run.start);
        if (bytes > EXACT_CLASSES * GRAIN) bytes = ALIGN_DOWN(bytes, (size_t)1 << (60 - __builtin_clzl(bytes)));
        list_block(run.start, bytes);
        run.start += bytes;
    }
}

static void *take_from_run(size_t bytes) {
    while (runs.count) {
        Run *run = &runs.items[runs.count - 1];
        if (bytes <= (size_t)(run->end - run->start)) return (run->start += bytes) - bytes;
        if (bytes > LEAST_RUN) break;
        list_piece(VEC_POP(runs));
    }
    return NULL;
}

void *lowmem_alloc(size_t bytes) {
    FreeBlock **list = &free_blocks[size_class(&bytes)];
    FreeBlock *block = *list;
    if (block) {
        *list = block->next;
        listed_bytes -= bytes;
        return memset(block, 0, bytes);
    }
    if ((block = take_from_run(bytes))) return block;
    if (top + bytes > mapped_end) map_up_to(top + bytes);
    top += bytes;
    return (void *)(top - bytes);
}

bool lowmem_has_room(size_t bytes) {
    return free_blocks[size_class(&bytes)] || (runs.count && bytes <= LEAST_RUN) || top + bytes + SPARE <= LOW_END;
}

static Run whole_pages(Run run) {
    return (Run){(char *)ALIGN_UP((uintptr_t)run.start, PAGE_BYTES),
                 (char *)ALIGN_DOWN((uintptr_t)run.end, PAGE_BYTES)};
}

static void release(Run pages) {
    if (pages.start < pages.end) madvise(pages.start, (size_t)(pages.end - pages.start), MADV_DONTNEED);
}

void lowmem_free(void *block, size_t bytes) {
    if (bytes > LEAST_RUN) release(whole_pages((Run){(char *)block + sizeof(FreeBlock), (char *)block + bytes}));
    list_block(block, bytes);
}

static void add_run(Run run) {
    Run pages = whole_pages(run);
    release(pages);
    memset(run.start, 0, (size_t)(pages.start - run.start));
    memset(pages.end, 0, (size_t)(run.end - pages.end));
    VEC_PUSH(runs, run);
}

static int by_falling_address(const void *a, const void *b) {
    return (((const Run *)a)->start < ((const Run *)b)->start) - (((const Run *)a)->start > ((const Run *)b)->start);
}

/* It waits until the lists have doubled, so that its cost is in proportion to what was freed. */
void lowmem_trim(void) {
    if (listed_bytes < MAX(LEAST_TRIM, 2 * listed_after_trim)) return;
    for (size_t i = 0; i < CLASS_COUNT; i++)
        for (FreeBlock *block; (block = free_blocks[i]); free_blocks[i] = block->next)
            VEC_PUSH(runs, (Run){(char *)block, (char *)block + block->bytes});
    size_t count = runs.count;
    AUTO_FREE Run *pieces = runs.items;
    qsort(pieces, count, sizeof *pieces, by_falling_address);
    memset(&runs, 0, sizeof runs);
    listed_bytes = 0;
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && pieces[last + 1].end == pieces[last].start) last++;
        Run joined = {pieces[last].start, pieces[first].end};
        if (joined.end - joined.start >= LEAST_RUN)
            add_run(joined);
        else
            for (size_t i = first; i <= last; i++) list_piece(pieces[i]);
    }
    listed_after_trim = listed_bytes;
    malloc_trim(0);
}

void lowmem_gather(void) { madvise((void *)LOW_START, mapped_end - LOW_START, MADV_COLLAPSE); }

uintptr_t lowmem_end(void) { return LOW_END; }
