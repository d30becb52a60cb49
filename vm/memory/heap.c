#include "vm/memory/heap.h"

#include "vm/core/exception.h"
#include "vm/core/flags.h"
#include "vm/core/log.h"
#include "vm/memory/collector.h"
#include "vm/memory/gate.h"
#include "vm/memory/gc_log.h"
#include "vm/memory/geometry.h"
#include "vm/memory/intern.h"
#include "vm/memory/metaspace.h"
#include "vm/memory/out_of_memory.h"
#include "vm/memory/spaces.h"

#include <string.h>

enum {
    WINDOW_BYTES = 32 * KIB, /* small enough to be in the cache still when it is used */
    LONGEST_ARRAY = INT32_MAX - 2,
    BUFFERS_PER_EDEN = 50, /* HotSpot's allocation buffers are this share of eden */
};

void heap_init(void) {
    log_start_clock();
    spaces_init();
    metaspace_init();
    gc_log_start_up();
}

void heap_report_at_exit(void) {
    gc_log_exit();
    if (FLAG(PrintStringTableStatistics)) intern_print_statistics(stdout);
}

size_t heap_max_bytes(void) { return FLAG(MaxHeapSize) - geometry_survivor_bytes(FLAG(MaxNewSize)); }

size_t heap_committed_bytes(void) {
    return space_capacity(&spaces.old) + spaces_young_bytes() - space_capacity(spaces.to);
}

size_t heap_used_bytes(void) { return space_used(&spaces.old) + spaces_eden_used() + space_used(spaces.from); }

size_t heap_allocated_bytes(void) { return spaces.allocated - (size_t)(heap_window.end - heap_window.top); }

/* HotSpot does not pretenure what fits in a thread's allocation buffer. */
static size_t pretenured_size(void) {
    if (!FLAG(PretenureSizeThreshold)) return SIZE_MAX;
    size_t buffer = FLAG(UseTLAB) ? MAX(space_capacity(&spaces.eden) / BUFFERS_PER_EDEN, WINDOW_BYTES) : 0;
    return MAX(FLAG(PretenureSizeThreshold), buffer);
}

static void open_window(void) {
    if (gate_watched[SPILLWAY_REGION_HEAP] || listeners.allocated || FLAG(SpillwayStressGC)) return;
    size_t bytes =
        MIN(MIN(WINDOW_BYTES, space_room(&spaces.eden)), ALIGN_DOWN(pretenured_size() - 1, OBJECT_ALIGNMENT));
    heap_window.top = (char *)space_take(&spaces.eden, bytes);
    heap_window.end = heap_window.top + bytes;
}

static Object *take_old(size_t bytes) {
    Object *object = space_take(&spaces.old, bytes);
    if (object && pools_after_growth) pools_after_growth();
    return object;
}

static Object *take(size_t bytes, bool may_be_old) {
    if (bytes >= pretenured_size()) return take_old(bytes);
    Object *object = space_take(&spaces.eden, bytes);
    if (!object && collector_heap_is_tight()) object = space_take(spaces.from, bytes);
    return !object && may_be_old ? take_old(bytes) : object;
}

static Object *take_or_grow(size_t bytes) {
    Object *object = take(bytes, true);
    if (object) return object;
    return spaces_make_old_room(bytes) ? take_old(bytes) : space_take(spaces.from, bytes);
}

static Object *take_or_collect(size_t bytes) {
    spaces_close_window();
    Object *object = take(bytes, bytes > space_capacity(&spaces.eden) || collector_heap_is_tight());
    if (object) return object;
    collector_make_room(bytes < pretenured_size() ? bytes : SIZE_MAX);
    if ((object = take_or_grow(bytes))) return object;
    collector_run_full("Allocation Failure", true);
    return take_or_grow(bytes);
}

Object *heap_allocate_slowly(Thread *t, size_t bytes) {
    bool admitted = gate_admits(t, SPILLWAY_REGION_HEAP, bytes);
    collector_stress();
    Object *object = admitted ? take_or_collect(bytes) : NULL;
    if (object && listeners.allocated) listeners.allocated(t, object);
    if (object)
        open_window();
    else
        out_of_memory_refuse(t, SPILLWAY_REGION_HEAP, bytes, !admitted, "Java heap space");
    return object;
}

Object *array_new(Thread *t, const Class *array_class, int32_t length) {
    if (unlikely((uint32_t)length > LONGEST_ARRAY)) {
        if (length < 0)
            exception_throw(t, EXC_NegativeArraySizeException, "%d", length);
        else
            out_of_memory_throw(t, "Requested array size exceeds VM limit");
        return NULL;
    }
    Object *array = heap_allocate(t, array_class, array_bytes(array_class, length));
    if (array) array->length = length;
    return array;
}

Object *array_new_nested(Thread *t, const Class *array_class, const Value *lengths, int32_t dimensions) {
    HANDLE_SCOPE(t);
    Handle array = handle_new(t, array_new(t, array_class, lengths[0].i));
    for (int32_t i = 0; array && dimensions > 1 && i < lengths[0].i; i++) {
        Object *row = array_new_nested(t, array_class->component, lengths + 1, dimensions - 1);
        if (!row) return NULL;
        array_set_ref(handle_get(array), i, row);
    }
    return handle_get(array);
}

Object *array_from_bytes(Thread *t, Bytes bytes) {
    Object *array = array_new(t, known.byte_array, (int32_t)bytes.length);
    if (array && bytes.length) memcpy(ARRAY_DATA(uint8_t, array), bytes.data, bytes.length);
    return array;
}

bool object_register_finalizer(Thread *t, Object *object) {
    return java_call(t, known.register_finalizer, ARGUMENTS(REF_VALUE(object)), NULL);
}

Object *object_copy(Thread *t, Handle original) {
    const Class *klass = object_class(handle_get(original));
    size_t bytes = object_bytes(handle_get(original));
    Object *copy = heap_allocate(t, klass, bytes);
    if (!copy) return NULL;
    memcpy(&copy->length, &handle_get(original)->length, bytes - OBJECT_HEADER_BYTES);
    if (!spaces_is_young(copy) && klass->layout != LAYOUT_PRIMITIVE_ARRAY) cards_mark_range(copy, bytes);
    if (likely(!klass->has_finalizer)) return copy;
    HANDLE_SCOPE(t);
    Handle held = handle_new(t, copy);
    return object_register_finalizer(t, copy) ? handle_get(held) : NULL;
}

void heap_walk(bool (*visit)(Object *object, void *context), void *context) {
    spaces_close_window();
    for (Space *const *space = spaces_in_order; space < spaces_in_order + SPACE_COUNT; space++)
        for (char *next = (*space)->bottom; next < (*space)->top; next += object_bytes((Object *)next))
            if (!visit((Object *)next, context)) return;
}
