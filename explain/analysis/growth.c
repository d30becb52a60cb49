#include "explain/analysis/growth.h"

#include "explain/analysis/path.h"

#include <string.h>

static bool enlarges(const char *frame) {
    static const char *const methods[] = {".grow(",    ".resize(",   ".ensureCapacity",  ".expandCapacity(",
                                          ".rehash(",  ".transfer(", ".doubleCapacity(", ".inflate(",
                                          ".tryGrow(", ".copyOf("};
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++)
        if (strstr(frame, methods[i])) return heap_is_library_name(frame);
    return false;
}

/* True if the JDK's frames on top of the failed thread are enlarging something, and hold a part of `holder`. */
static bool is_growing(const Ownership *ownership, const HeapThread *failed, TextList frames, const Holder *holder) {
    const Heap *heap = ownership->heap;
    size_t depth = 0;
    bool enlarging = false;
    for (; depth < frames.count && heap_is_library_name(frames.items[depth]); depth++)
        enlarging |= enlarges(frames.items[depth]);
    FOR_EACH (root, heap->roots) {
        bool near = root->kind == ROOT_LOCAL && heap_thread(heap, root->thread) == failed && root->depth <= depth;
        if (enlarging && near && holders_contain(ownership, holder, root->object)) return true;
    }
    return false;
}

/* A container that grows gets a new array when at least half of its content is there. So where most of that is newer
 * than the array, it was sized up front. */
static bool is_mostly_since(const Holder *holder, unsigned phase) {
    return holders_since(holder, phase) > holder->bytes / 3 * 2;
}

/* An Object[], or any array that the JDK's code keeps, is the inside of some container that can grow. An array whose
 * elements chain on is a hash table. */
static bool is_being_filled(const Ownership *ownership, const Holder *holder) {
    const Group *group = &ownership->groups.items[holder->group];
    const HeapType *type = heap_type_of(ownership->heap, group->sample),
                   *owner = ownership_type(ownership, group->parent);
    const HeapObject *array = &ownership->heap->objects[group->sample];
    if (type->kind != KIND_OBJECT_ARRAY || group->count != 1) return false;
    if (strcmp(type->name, "java.lang.Object[]") == 0 || (owner->kind == KIND_INSTANCE && owner->library)) return false;
    const uint8_t *phases = ownership->heap->allocation_phases;
    if (phases && !is_mostly_since(holder, phases[group->sample])) return false;
    return array->slot_count < array->number && ownership->groups.items[group->first_child].count <= array->slot_count;
}

static Node presized_array(const Ownership *ownership, const Holder *holder) {
    const Heap *heap = ownership->heap;
    const Group *group = &ownership->groups.items[holder->group];
    Node array = heap->allocation_phases && group->count == 1 ? heap_field(heap, group->sample, "elementData") : 0;
    if (!array || heap->objects[array].slot_count == heap->objects[array].number) return 0;
    return is_mostly_since(holder, heap->allocation_phases[array] + 1) ? array : 0;
}

/* A field of one of the program's objects lasts as long as that object, even if a local variable leads to it. */
static bool is_on_stack(const Ownership *ownership, GroupId group) {
    const Group *groups = ownership->groups.items;
    for (GroupId above = groups[group].parent; above; above = groups[above].parent)
        if (!ownership_type(ownership, above)->library) return false;
    return path_root(ownership, group)->kind == ROOT_LOCAL && !path_has_static(ownership, group);
}

static Trend trend_of(const Holder *holder) {
    enum { LAST_QUARTER = HEAP_PHASES / 4 * 3, NEGLIGIBLE_SHARE = 50 };
    if (!holders_since(holder, 0)) return TREND_UNCLEAR;
    if (holders_since(holder, LAST_QUARTER) < holder->bytes / NEGLIGIBLE_SHARE) return TREND_SETTLED;
    unsigned gains = 0;
    for (unsigned phase = 0; phase < HEAP_PHASES; phase++)
        gains += holder->by_phase[phase] > holder->bytes / NEGLIGIBLE_SHARE;
    return gains > HEAP_PHASES / 2 ? TREND_STEADY : TREND_UNCLEAR;
}

HeapHolder growth_examine(Pool *pool, const Ownership *ownership, const Holder *holder, const HeapThread *failed,
                          TextList frames) {
    const Heap *heap = ownership->heap;
    const Group *group = &ownership->groups.items[holder->group];
    HeapHolder result = {.holder = *holder,
                         .trend = trend_of(holder),
                         .retained = holders_retained(ownership, holder),
                         .on_stack = is_on_stack(ownership, holder->group),
                         .by_jni = path_root(ownership, holder->group)->kind == ROOT_JNI,
                         .growing = is_growing(ownership, failed, frames, holder),
                         .members = group->entries};
    if (result.retained < holder->bytes / 2) result.sharer = holders_sharer(pool, ownership, holder);
    Node array = is_being_filled(ownership, holder) ? group->sample : presized_array(ownership, holder);
    if (array) {
        result.filled = heap->objects[array].slot_count;
        result.length = heap->objects[array].number;
    }
    return result;
}
