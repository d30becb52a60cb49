#include "vm/memory/spaces.h"

#include "vm/core/flags.h"
#include "vm/core/options.h"
#include "vm/memory/geometry.h"
#include "vm/memory/heap.h"
#include "vm/memory/sparse.h"

#include <string.h>
#include <sys/mman.h>

Spaces spaces;
Space *const spaces_in_order[] = {&spaces.perm, &spaces.old, &spaces.eden, &spaces.survivors[0], &spaces.survivors[1]};
uint8_t *card_table;
HeapWindow heap_window;

enum { POISON = 0xDE };

static void *reserve(void *address, size_t bytes) {
    int how = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address ? MAP_FIXED_NOREPLACE : 0);
    return mmap(address, bytes, PROT_READ | PROT_WRITE, how, -1, 0);
}

static char *reserve_heap(size_t bytes) {
    for (uintptr_t address = lowmem_end(); address + bytes <= HEAP_CEILING; address += 256 * MIB)
        if (reserve((void *)address, bytes) != MAP_FAILED) return (char *)address;
    fatal_out_of_memory("the Java heap", bytes);
}

void *spaces_side_table(size_t unit) {
    size_t bytes = (card_of(spaces.limit) - card_of(spaces.start) + 1) * unit;
    void *table = reserve(NULL, bytes);
    if (table == MAP_FAILED) fatal_out_of_memory("the collector's tables", bytes);
    return (void *)((uintptr_t)table - card_of(spaces.start) * unit);
}

/* Small programs stay within the first pages, and so stay small. */
static void prefer_huge_pages(const char *start, const char *end) {
    uintptr_t first = ALIGN_UP((uintptr_t)start + HUGE_PAGE_BYTES, HUGE_PAGE_BYTES);
    if (first < (uintptr_t)end) madvise((void *)first, (uintptr_t)end - first, MADV_HUGEPAGE);
}

static Space empty_space(char *bottom, size_t bytes) { return (Space){bottom, bottom, bottom + bytes, bottom}; }

static void lay_out_young(size_t bytes) {
    size_t survivor = geometry_survivor_bytes(bytes);
    spaces.eden.end = spaces.young_start + geometry_eden_bytes(bytes);
    spaces.survivors[0] = empty_space(spaces.eden.end, survivor);
    spaces.survivors[1] = empty_space(spaces.eden.end + survivor, survivor);
    spaces.from = &spaces.survivors[0];
    spaces.to = &spaces.survivors[1];
}

void spaces_init(void) {
    size_t perm = options.memory_model == MEMORY_MODEL_JDK6 ? ALIGN_UP(FLAG(MaxPermSize), HEAP_GRAIN) : 0;
    spaces.start = reserve_heap(perm + FLAG(MaxHeapSize));
    spaces.limit = spaces.start + perm + FLAG(MaxHeapSize);
    spaces.young_start = spaces.limit - FLAG(MaxNewSize);
    spaces.young_bound = ref_encode((Object *)spaces.young_start);
    spaces.perm = empty_space(spaces.start, perm);
    spaces.old = empty_space(spaces.perm.end, FLAG(OldSize));
    spaces.eden = empty_space(spaces.young_start, 0);
    lay_out_young(FLAG(NewSize));
    card_table = spaces_side_table(sizeof *card_table);
    spaces.card_objects = spaces_side_table(sizeof *spaces.card_objects);
    prefer_huge_pages(spaces.old.bottom, spaces.young_start);
    prefer_huge_pages(spaces.young_start, spaces.limit);
    if (!FLAG(AlwaysPreTouch)) return;
    memset(spaces.old.bottom, 0, FLAG(OldSize));
    memset(spaces.young_start, 0, FLAG(NewSize));
}

Object *space_take(Space *space, size_t bytes) {
    if (bytes > space_room(space)) return NULL;
    char *block = space->top;
    space->top += bytes;
    spaces.allocated += bytes;
    if (block < space->untouched) sparse_clear(block, (size_t)(MIN(space->top, space->untouched) - block));
    if (!spaces_is_young(block)) spaces_note_old_object(block, bytes);
    return (Object *)block;
}

void space_cut(Space *space, char *top) {
    if (FLAG(SpillwayStressGC) && top < space->top) memset(top, POISON, (size_t)(space->top - top));
    space->untouched = MAX(space->untouched, space->top);
    space->top = top;
}

void spaces_close_window(void) {
    spaces.eden.top -= heap_window.end - heap_window.top;
    spaces.allocated -= (size_t)(heap_window.end - heap_window.top);
    heap_window = (HeapWindow){0};
}

size_t spaces_eden_used(void) { return space_used(&spaces.eden) - (size_t)(heap_window.end - heap_window.top); }

size_t spaces_young_bytes(void) { return (size_t)(spaces.survivors[1].end - spaces.young_start); }

/* Hands the pages from `start`, which is above the space's top, to `end` back to the system. */
static void release(Space *space, char *start, const char *end) {
    madvise(start, (size_t)(end - start), MADV_DONTNEED);
    space->untouched = MIN(space->untouched, start);
}

void spaces_resize_old(size_t bytes) {
    Space *old = &spaces.old;
    char *end = MIN(old->bottom + ALIGN_UP(bytes, PAGE_BYTES), spaces.young_start);
    if (end < old->end) release(old, end, old->end);
    old->end = end;
}

bool spaces_make_old_room(size_t bytes) {
    Space *old = &spaces.old;
    if (bytes <= space_room(old)) return true;
    if (bytes > (size_t)(spaces.young_start - old->top)) return false;
    spaces_resize_old(space_capacity(old) + MAX(bytes, LEAST_OLD_CHANGE));
    return true;
}

void spaces_resize_young(size_t bytes) {
    char *old_end = spaces.survivors[1].end, *old_eden_end = spaces.eden.end;
    lay_out_young(bytes);
    release(&spaces.eden, MIN(old_eden_end, spaces.eden.end), old_end);
}
