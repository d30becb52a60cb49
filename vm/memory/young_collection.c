/* A copied object has OBJECT_FORWARDED for its state and the copy's reference for its hash. */
#include "vm/memory/young_collection.h"

#include "vm/base/vec.h"
#include "vm/core/thread.h"
#include "vm/memory/object_scan.h"
#include "vm/memory/spaces.h"
#include "vm/memory/weak.h"

#include <string.h>

/* An object that is forwarded to itself, with the header that this displaced. */
typedef struct {
    HeapRef object;
    uint32_t state, hash;
} Stranded;

/* Fields wait here before they are updated, which gives their objects' memory time to arrive. */
enum { QUEUE_LENGTH = 16 };
static struct {
    HeapRef *fields[QUEUE_LENGTH];
    size_t head, tail;
} queue;

static YoungOutcome outcome;
static uint32_t threshold;
static Space to; /* a copy of *spaces.to, which saves the hot path a load */
static char *to_scanned, *old_scanned;
static VEC(Stranded) stranded;
static size_t stranded_scanned;

static void forward(Object *object, HeapRef copy) {
    object->state = OBJECT_FORWARDED;
    object->hash = copy;
}

COLD static void strand(Object *object) {
    VEC_PUSH(stranded, (Stranded){ref_encode(object), object->state, object->hash});
    forward(object, ref_encode(object));
}

static HeapRef evacuate(Object *object) {
    size_t bytes = object_bytes(object);
    uint32_t age = (object->state & OBJECT_AGE_MASK) >> OBJECT_AGE_SHIFT;
    Object *copy;
    if (age < threshold && bytes <= space_room(&to)) {
        copy = (Object *)to.top;
        to.top += bytes;
        uint32_t older = age + 1 < AGE_COUNT;
        object_move(copy, object, bytes);
        copy->state += older << OBJECT_AGE_SHIFT;
        outcome.bytes_by_age[age + older] += bytes;
    } else if (likely(bytes <= space_room(&spaces.old)) || spaces_make_old_room(bytes)) {
        copy = (Object *)spaces.old.top;
        spaces.old.top += bytes;
        object_move(copy, object, bytes);
        spaces_note_old_object(copy, bytes);
    } else {
        strand(object);
        return ref_encode(object);
    }
    forward(object, ref_encode(copy));
    return ref_encode(copy);
}

ALWAYS_INLINE HeapRef evacuate_once(Object *object) {
    return object->state & OBJECT_FORWARDED ? object->hash : evacuate(object);
}

ALWAYS_INLINE void update_oldest_field(void) {
    HeapRef *field = queue.fields[queue.head++ % QUEUE_LENGTH];
    HeapRef copy = *field = evacuate_once(ref_decode(*field));
    if (!spaces_is_young(field) && copy >= spaces.young_bound) card_table[card_of(field)] = CARD_DIRTY;
}

ALWAYS_INLINE void visit_field(HeapRef *field, void *unused) {
    if (*field < spaces.young_bound) return;
    __builtin_prefetch(ref_decode(*field), 1);
    if (queue.tail - queue.head == QUEUE_LENGTH) update_oldest_field();
    queue.fields[queue.tail++ % QUEUE_LENGTH] = field;
}

static bool is_condemned(const Object *object) { return spaces_is_young(object) && !space_holds(&to, object); }

static Object *keep(Object *object) { return is_condemned(object) ? ref_decode(evacuate_once(object)) : object; }

static Object *survivor(Object *object) {
    if (!is_condemned(object)) return object;
    return object->state & OBJECT_FORWARDED ? ref_decode(object->hash) : NULL;
}

/* The context of these two is NULL, or a flag to set if the root is still young. */
static void visit_root(Object **root, void *still_young) {
    if (!spaces_is_young(*root)) return;
    *root = keep(*root);
    if (still_young && spaces_is_young(*root)) *(bool *)still_young = true;
}

static void update_weak_root(Object **root, void *still_young) {
    *root = survivor(*root);
    if (still_young && spaces_is_young(*root)) *(bool *)still_young = true;
}

static void visit_root_set(RootSet *set, RootVisitor visit) {
    if (!set->may_be_young) return;
    set->may_be_young = false;
    roots_visit(set, visit, &set->may_be_young);
}

static uintptr_t next_dirty_card(uintptr_t card, uintptr_t end) {
    const uint8_t *found = memchr(&card_table[card], CARD_DIRTY, end - card);
    return found ? (uintptr_t)(found - card_table) : end;
}

/* `top` is the space's top before anything was promoted. */
static void visit_dirty_cards(const Space *space, const char *top) {
    uintptr_t end = card_of(top + CARD_BYTES - 1);
    for (uintptr_t card = card_of(space->bottom); (card = next_dirty_card(card, end)) < end;) {
        char *object = (char *)ref_decode(spaces.card_objects[card]);
        FieldRange range = {(uintptr_t)card_start(card), 0};
        while (card < end && card_table[card]) card_table[card++] = 0;
        range.high = (uintptr_t)MIN(card_start(card), top);
        for (; (uintptr_t)object < range.high; object += object_bytes((Object *)object))
            object_scan((Object *)object, &range, visit_field, NULL);
    }
}

ALWAYS_INLINE void scan_young_object(Object *object) {
    if (unlikely(object_class(object)->layout == LAYOUT_REFERENCE)) weak_discover(object);
    object_scan(object, NULL, visit_field, NULL);
}

/* As on HotSpot, a Reference that is in old holds its referent strongly until a full collection. */
static void finish(void) {
    for (;;) {
        if (to_scanned < to.top) {
            Object *object = (Object *)to_scanned;
            to_scanned += object_bytes(object);
            scan_young_object(object);
        } else if (old_scanned < spaces.old.top) {
            Object *object = (Object *)old_scanned;
            old_scanned += object_bytes(object);
            object_scan(object, NULL, visit_field, NULL);
        } else if (queue.head < queue.tail) {
            update_oldest_field();
        } else if (stranded_scanned < stranded.count) {
            scan_young_object(ref_decode(stranded.items[stranded_scanned++].object));
        } else {
            return;
        }
    }
}

static void visit_roots(void) {
    const char *old_top = spaces.old.top;
    FOR_EACH_THREAD (t) thread_visit_roots(t, visit_root, NULL);
    visit_root(&weak_pending_list, NULL);
    visit_root_set(&strong_roots, visit_root);
    for (Loader *loader = loaders; loader; loader = loader->next) visit_root_set(&loader->roots, visit_root);
    visit_dirty_cards(&spaces.perm, spaces.perm.top);
    visit_dirty_cards(&spaces.old, old_top);
}

static void restore_stranded(void) {
    FOR_EACH (each, stranded) {
        ref_decode(each->object)->state = each->state;
        ref_decode(each->object)->hash = each->hash;
    }
    VEC_FREE(stranded);
    stranded_scanned = 0;
}

static void swap_survivor_spaces(void) {
    Space *emptied = spaces.from;
    space_cut(&spaces.eden, spaces.eden.bottom);
    space_cut(emptied, emptied->bottom);
    spaces.from = spaces.to;
    spaces.to = emptied;
}

YoungOutcome young_collection_run(uint32_t tenuring_threshold) {
    static const Tracer tracer = {survivor, keep, finish};
    const char *old_top = spaces.old.top;
    outcome = (YoungOutcome){0};
    threshold = tenuring_threshold;
    to = *spaces.to;
    to_scanned = to.bottom;
    old_scanned = spaces.old.top;

    weak_begin(&tracer, false);
    visit_roots();
    finish();
    weak_settle();
    visit_root_set(&weak_roots, update_weak_root);
    weak_sweep_tables(update_weak_root, true);

    *spaces.to = to;
    outcome.promoted_bytes = (size_t)(spaces.old.top - old_top);
    outcome.promotion_failed = stranded.count > 0;
    if (outcome.promotion_failed)
        restore_stranded();
    else
        swap_survivor_spaces();
    return outcome;
}
