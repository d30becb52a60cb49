#include "vm/loader/class_layout.h"

#include "vm/base/vec.h"
#include "vm/classfile/descriptor.h"
#include "vm/core/known.h"

#include <string.h>

const InjectedField *injected_fields;

typedef struct {
    char type;
    uint32_t *offset;
} Slot;

typedef VEC(Slot) Slots;

/* The bytes of an instance that are taken. Alignment leaves holes, which later fields and subclasses fill. */
typedef struct {
    uint8_t *taken;
    uint32_t first_hole, end;
} Occupancy;

static void collect_slots(const Class *klass, bool statics, Slots *slots) {
    for (uint32_t i = 0; i < klass->file.field_count; i++) {
        Field *field = &klass->fields[i];
        if (!(field->access & ACC_STATIC) != statics) VEC_PUSH(*slots, (Slot){field->type, &field->offset});
    }
    if (statics || klass->loader != boot_loader) return;
    for (const InjectedField *field = injected_fields; field->class_name; field++)
        if (strcmp(field->class_name, klass->name->text) == 0) VEC_PUSH(*slots, (Slot){field->type, field->offset});
}

static void occupy(Occupancy *space, uint32_t offset, uint32_t size) {
    memset(space->taken + offset, 1, size);
    space->end = MAX(space->end, offset + size);
    while (space->taken[space->first_hole]) space->first_hole++;
}

static uint32_t place(Occupancy *space, uint32_t size, uint32_t *cursor) {
    uint32_t offset = ALIGN_UP(MAX(*cursor, space->first_hole), size);
    while (memchr(space->taken + offset, 1, size)) offset += size;
    occupy(space, offset, size);
    return *cursor = offset;
}

/* Primitives from the widest down, and then references. */
static void place_primitives(Occupancy *space, const Slots *slots) {
    for (uint32_t size = 8; size; size /= 2) {
        uint32_t cursor = 0;
        FOR_EACH (slot, *slots)
            if (slot->type != 'L' && type_size(slot->type) == size) *slot->offset = place(space, size, &cursor);
    }
}

static void add_reference(Class *klass, uint32_t offset) {
    ReferenceRun *next = klass->reference_runs + klass->reference_run_count;
    if (klass->reference_run_count && next[-1].offset + next[-1].count * sizeof(HeapRef) == offset) {
        next[-1].count++;
    } else {
        *next = (ReferenceRun){offset, 1};
        klass->reference_run_count++;
    }
}

/* At most one hole can hold a reference, so a class adds at most two runs. */
uint32_t class_layout_max_runs(const Class *super) { return super ? super->reference_run_count + 2U : 0; }

void class_layout_instance(Class *klass) {
    Slots slots = {0};
    for (const Class *super = klass->super; super; super = super->super) collect_slots(super, false, &slots);
    size_t inherited = slots.count;
    collect_slots(klass, false, &slots);

    AUTO_FREE uint8_t *taken = checked_calloc(slots.count + 4, 8);
    Occupancy space = {.taken = taken};
    occupy(&space, 0, OBJECT_HEADER_BYTES);
    for (size_t i = 0; i < inherited; i++) occupy(&space, *slots.items[i].offset, type_size(slots.items[i].type));
    Slots own = {.items = slots.count ? slots.items + inherited : NULL, .count = slots.count - inherited};
    place_primitives(&space, &own);

    if (klass->super) {
        klass->reference_run_count = klass->super->reference_run_count;
        memcpy(klass->reference_runs, klass->super->reference_runs, klass->reference_run_count * sizeof(ReferenceRun));
    }
    uint32_t cursor = 0;
    FOR_EACH (slot, own)
        if (slot->type == 'L') add_reference(klass, *slot->offset = place(&space, sizeof(HeapRef), &cursor));
    klass->instance_bytes = ALIGN_UP(space.end, OBJECT_ALIGNMENT);
    VEC_FREE(slots);
}

void class_layout_statics(Class *klass) {
    Slots slots = {0};
    collect_slots(klass, true, &slots);
    uint32_t start = known.Class->instance_bytes, cursor = 0;
    AUTO_FREE uint8_t *taken = checked_calloc(start / 8 + slots.count + 2, 8);
    Occupancy space = {.taken = taken};
    occupy(&space, 0, start);
    klass->static_references = (ReferenceRun){start, 0};
    FOR_EACH (slot, slots) {
        if (slot->type != 'L') continue;
        *slot->offset = place(&space, sizeof(HeapRef), &cursor);
        klass->static_references.count++;
    }
    place_primitives(&space, &slots);
    klass->mirror_bytes = ALIGN_UP(space.end, OBJECT_ALIGNMENT);
    VEC_FREE(slots);
}
