/* New addresses are kept outside the objects, so that one pass can both update fields and move. All of a live object's
 * words are marked. The objects that start on one card stay together, so an object's new address is its card's base
 * plus the number of bits set before it on that card. */
#include "vm/memory/compact.h"

#include "vm/memory/mark.h"
#include "vm/memory/object_scan.h"
#include "vm/memory/weak.h"

#include <string.h>

static HeapRef *card_bases;
static HeapRef new_tops[SPACE_COUNT];
static HeapRef first_moved; /* nothing below this moves */

static HeapRef ref_of(const char *address) { return ref_encode((const Object *)address); }
static char *address_of(HeapRef ref) { return (char *)ref_decode(ref); }

ALWAYS_INLINE HeapRef bits_before(HeapRef ref) {
    return (HeapRef)__builtin_popcountll(mark_words[ref >> 6] & (mark_bit(ref) - 1));
}

ALWAYS_INLINE HeapRef new_ref(HeapRef ref) { return ref < first_moved ? ref : card_bases[ref >> 6] + bits_before(ref); }

/* The first marked word from `ref` on, or at least `end` if there is none before that. */
ALWAYS_INLINE HeapRef next_marked(HeapRef ref, HeapRef end) {
    uint64_t word = mark_words[ref >> 6] >> (ref & 63);
    if (likely(word & 1)) return ref;
    while (!word) {
        ref = (ref | 63) + 1;
        if (ref >= end) return end;
        word = mark_words[ref >> 6];
    }
    return ref + (HeapRef)__builtin_ctzll(word);
}

static bool fits(int destination, HeapRef words) {
    return address_of(new_tops[destination]) + (size_t)words * OBJECT_ALIGNMENT <= spaces_in_order[destination]->end;
}

/* From `first` to the end of its space. Spaces start and end with cards. */
static HeapRef live_words(HeapRef first, HeapRef end) {
    HeapRef words = 0;
    for (size_t card = first >> 6; card << 6 < end; card++) words += (HeapRef)__builtin_popcountll(mark_words[card]);
    return words - bits_before(first);
}

/* The objects that start on the card of `first`, from that one on, go next. */
ALWAYS_INLINE void place_card(HeapRef first, int destination, HeapRef words) {
    card_bases[first >> 6] = new_tops[destination] - bits_before(first);
    new_tops[destination] += words;
}

/* When all from `first` on fits in the destination, the bits tell enough, and no object is read. */
static void plan_by_bits(HeapRef first, HeapRef end, int destination) {
    for (size_t ref = first; ref < end; ref = (ref | 63) + 1) {
        uint64_t bits = mark_words[ref >> 6] >> (ref & 63);
        if (!bits) continue;
        bool stays = new_tops[destination] == ref && !(bits & (bits + 1));
        if (!stays && ref < first_moved) first_moved = (HeapRef)ref;
        place_card((HeapRef)ref, destination, (HeapRef)__builtin_popcountll(bits));
    }
}

/* The words of the objects that start on this card. *ref becomes the next live object. */
static HeapRef measure_card(HeapRef *ref, HeapRef end) {
    HeapRef words = 0;
    for (HeapRef card_end = MIN((*ref | 63) + 1, end); *ref < card_end;) {
        HeapRef size = (HeapRef)(object_bytes(ref_decode(*ref)) / OBJECT_ALIGNMENT);
        words += size;
        *ref = next_marked(*ref + size, end);
    }
    return words;
}

/* Plans one space into `destination` or those after it, and returns the destination that it ended in. An object always
 * fits at its own address, so nothing moves up. */
static int plan_space(const Space *space, int destination) {
    HeapRef end = ref_of(space->top), ref = next_marked(ref_of(space->bottom), end);
    for (HeapRef left = ref < end ? live_words(ref, end) : 0; !fits(destination, left);) {
        HeapRef next = ref, words = measure_card(&next, end);
        if (!fits(destination, words)) {
            destination++;
            continue;
        }
        first_moved = MIN(first_moved, ref);
        place_card(ref, destination, words);
        left -= words;
        ref = next;
    }
    plan_by_bits(ref, end, destination);
    return destination;
}

void compact_plan(void) {
    if (!card_bases) card_bases = spaces_side_table(sizeof *card_bases);
    first_moved = ref_of(spaces.limit - OBJECT_ALIGNMENT);
    for (int i = 0; i < SPACE_COUNT; i++) new_tops[i] = ref_of(spaces_in_order[i]->bottom);
    plan_space(&spaces.perm, SPACE_PERM);
    for (int source = SPACE_OLD, destination = SPACE_OLD; source < SPACE_COUNT; source++)
        destination = plan_space(spaces_in_order[source], destination);
}

static void update_root(Object **root, void *unused) { *root = ref_decode(new_ref(ref_encode(*root))); }

static void update_weak_root(Object **root, void *unused) {
    if (*root && !mark_is_set(ref_encode(*root))) *root = NULL;
    update_root(root, NULL);
}

static void forget_root(Object **root, void *unused) { *root = NULL; }

/* A set that had nothing young still has nothing, since no object moves up. */
void compact_update_roots(void) {
    mark_visit_roots(update_root, NULL);
    for (Loader *loader = loaders; loader; loader = loader->next)
        if (!loader->marked) roots_visit(&loader->roots, forget_root, NULL);
    roots_visit(&weak_roots, update_weak_root, NULL);
    weak_sweep_tables(update_weak_root, false);
}

ALWAYS_INLINE void update_field(HeapRef *field, void *unused) {
    if (*field >= first_moved) *field = new_ref(*field);
}

static void move_space(const Space *space) {
    HeapRef end = ref_of(space->top);
    for (HeapRef ref = next_marked(ref_of(space->bottom), end); ref < end;) {
        Object *object = ref_decode(ref), *moved = ref_decode(new_ref(ref));
        size_t bytes = object_bytes(object);
        object_scan(object, NULL, update_field, NULL);
        if (moved != object) {
            object_move(moved, object, bytes);
            if (!spaces_is_young(moved)) spaces_note_old_object(moved, bytes);
        }
        ref = next_marked(ref + (HeapRef)(bytes / OBJECT_ALIGNMENT), end);
    }
}

static size_t cards_used(const Space *space) { return (space_used(space) + CARD_BYTES - 1) / CARD_BYTES; }

static void set_cards(const Space *space, int state) {
    memset(&card_table[card_of(space->bottom)], state, cards_used(space));
}

void compact_move_objects(void) {
    for (int i = 0; i < SPACE_COUNT; i++) move_space(spaces_in_order[i]);
    for (int i = 0; i < SPACE_COUNT; i++) {
        Space *space = spaces_in_order[i];
        memset(&mark_words[card_of(space->bottom)], 0, cards_used(space) * sizeof *mark_words);
        if (i <= SPACE_OLD) set_cards(space, 0);
        space_cut(space, address_of(new_tops[i]));
    }
    bool first_is_empty = !space_used(&spaces.survivors[0]) && space_used(&spaces.survivors[1]);
    spaces.from = &spaces.survivors[first_is_empty];
    spaces.to = &spaces.survivors[!first_is_empty];
    if (!space_used(&spaces.eden) && !space_used(spaces.from)) return;
    set_cards(&spaces.perm, CARD_DIRTY);
    set_cards(&spaces.old, CARD_DIRTY);
}
