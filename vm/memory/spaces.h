/* spaces.h: the heap's address range and the spaces in it, for the files of vm/memory/.
 * S1. In order of address: PermGen's objects (in the JDK 6 model), old, eden and the two survivor spaces. So a
 *     reference is young if it is at or above one bound, and null is not.
 * S2. Objects lie edge to edge from a space's bottom to its top, except in the open part of heap_window.
 * S3. A field below the young bound that holds a young reference is on a dirty card.
 * S4. Each card below the young bound and a space's top knows the object that covers its first byte. */
#pragma once

#include "vm/core/known.h"

enum { CARD_BYTES = 1 << CARD_SHIFT };

typedef struct {
    char *bottom, *top, *end;
    char *untouched; /* memory above both this and `top` is still zero */
} Space;

typedef struct {
    Space perm, old, eden, survivors[2];
    Space *from, *to;
    char *start, *young_start, *limit; /* old may grow up to young_start, and the young spaces up to limit */
    HeapRef young_bound;
    size_t allocated;      /* in all, with the whole of heap_window */
    HeapRef *card_objects; /* S4, indexed like card_table */
} Spaces;

SHARED Spaces spaces;

enum { SPACE_PERM, SPACE_OLD, SPACE_EDEN, SPACE_SURVIVOR_0, SPACE_SURVIVOR_1, SPACE_COUNT };
SHARED Space *const spaces_in_order[SPACE_COUNT];

void spaces_init(void); /* from the settled flags */
/* Zeroed address space that costs no memory until it is touched: `unit` bytes for each card of the heap, to be indexed
 * by address >> CARD_SHIFT. */
void *spaces_side_table(size_t unit);

static inline size_t space_used(const Space *space) { return (size_t)(space->top - space->bottom); }
static inline size_t space_room(const Space *space) { return (size_t)(space->end - space->top); }
static inline size_t space_capacity(const Space *space) { return (size_t)(space->end - space->bottom); }
static inline bool space_holds(const Space *space, const void *address) {
    return (size_t)((const char *)address - space->bottom) < space_capacity(space);
}
static inline bool spaces_is_young(const void *address) { return (const char *)address >= spaces.young_start; }
static inline uintptr_t card_of(const void *address) { return (uintptr_t)address >> CARD_SHIFT; }
static inline char *card_start(uintptr_t card) { return (char *)(card << CARD_SHIFT); }

/* Keeps S4 for an object that has come to lie below the young bound. */
static inline void spaces_note_old_object(const void *object, size_t bytes) {
    uintptr_t last = card_of((const char *)object + bytes - 1);
    for (uintptr_t card = card_of((const char *)object + CARD_BYTES - 1); card <= last; card++)
        spaces.card_objects[card] = ref_encode(object);
}

/* Zeroed memory, or NULL if the space has too little room. */
Object *space_take(Space *space, size_t bytes);
/* Gives up all above the new top, which stress mode poisons. */
void space_cut(Space *space, char *top);

/* Gives eden back what is left of heap_window. */
void spaces_close_window(void);
size_t spaces_eden_used(void);
size_t spaces_young_bytes(void); /* eden and both survivor spaces */
/* False if old cannot grow to have this much room. */
bool spaces_make_old_room(size_t bytes);
void spaces_resize_old(size_t bytes);
/* Both survivor spaces must be empty, and eden must keep room for what it holds. */
void spaces_resize_young(size_t bytes);
