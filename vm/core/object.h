/* object.h: the layout of objects and arrays, and access to their fields.
 * O1. The heap lies below 32 GiB, so a reference in the heap is its address divided by 8.
 * O2. Every store of a reference into the heap marks the card of the field's own address.
 * O3. A raw `Object *` dies at the next call that may GC: hold it in a Handle. Whatever can throw, block, allocate or
 *     run Java may GC. */
#pragma once

#include "vm/base/lowmem.h"
#include "vm/core/types.h"

typedef uint32_t HeapRef;

struct Object {
    uint32_t state; /* OBJECT_* bits */
    uint32_t hash;  /* 0 until asked for */
    LowPtr klass;
    int32_t length; /* arrays only: an instance's fields start here */
};

enum {
    OBJECT_HEADER_BYTES = 12,
    ARRAY_HEADER_BYTES = 16,
    OBJECT_ALIGNMENT = 8,
    /* Bits 0 to 4 of `state` are the collector's, and the rest are the monitors'. */
    OBJECT_FORWARDED = 1,
    OBJECT_AGE_SHIFT = 1,
    OBJECT_AGE_MASK = 15 << OBJECT_AGE_SHIFT,
    OBJECT_LOCK_SHIFT = 5,
    CARD_SHIFT = 9,
    CARD_DIRTY = 1,
};

/* Indexed by address >> CARD_SHIFT. */
SHARED uint8_t *card_table;

static inline Object *ref_decode(HeapRef ref) { return (Object *)((uintptr_t)ref << 3); }
static inline HeapRef ref_encode(const Object *object) { return (HeapRef)((uintptr_t)object >> 3); }
static inline Class *object_class(const Object *object) { return low_to(object->klass); }

/* An lvalue for a primitive field or element. */
#define FIELD(Type, object, offset) (*(Type *)((char *)(object) + (offset)))
#define ARRAY_DATA(Type, array) ((Type *)((char *)(array) + ARRAY_HEADER_BYTES))

static inline void ref_store(HeapRef *field, const Object *value) {
    *field = ref_encode(value);
    card_table[(uintptr_t)field >> CARD_SHIFT] = CARD_DIRTY;
}

/* After references were copied in bulk. */
static inline void cards_mark_range(const void *start, size_t bytes) {
    for (uintptr_t card = (uintptr_t)start >> CARD_SHIFT; card << CARD_SHIFT < (uintptr_t)start + bytes; card++)
        card_table[card] = CARD_DIRTY;
}

static inline Object *object_get_ref(const Object *object, size_t offset) {
    return ref_decode(FIELD(HeapRef, object, offset));
}
static inline void object_set_ref(Object *object, size_t offset, const Object *value) {
    ref_store(&FIELD(HeapRef, object, offset), value);
}
static inline Object *array_get_ref(const Object *array, int32_t index) {
    return ref_decode(ARRAY_DATA(HeapRef, array)[index]);
}
static inline void array_set_ref(Object *array, int32_t index, const Object *value) {
    ref_store(&ARRAY_DATA(HeapRef, array)[index], value);
}

/* A field or element of any type, by its descriptor letter. */
static inline Value object_load(const Object *object, size_t offset, char type) {
    switch (type) {
    case 'Z': return INT_VALUE(FIELD(uint8_t, object, offset));
    case 'B': return INT_VALUE(FIELD(int8_t, object, offset));
    case 'C': return INT_VALUE(FIELD(uint16_t, object, offset));
    case 'S': return INT_VALUE(FIELD(int16_t, object, offset));
    case 'I':
    case 'F': return INT_VALUE(FIELD(int32_t, object, offset));
    case 'J':
    case 'D': return LONG_VALUE(FIELD(int64_t, object, offset));
    default: return REF_VALUE(object_get_ref(object, offset));
    }
}

static inline void object_store(Object *object, size_t offset, char type, Value value) {
    switch (type) {
    case 'Z': FIELD(uint8_t, object, offset) = value.i & 1; break;
    case 'B': FIELD(uint8_t, object, offset) = value.i; break;
    case 'C':
    case 'S': FIELD(uint16_t, object, offset) = value.i; break;
    case 'I':
    case 'F': FIELD(int32_t, object, offset) = value.i; break;
    case 'J':
    case 'D': FIELD(int64_t, object, offset) = value.j; break;
    default: object_set_ref(object, offset, value.l);
    }
}

int32_t object_identity_hash(Object *object);
void object_seed_hashes(uint64_t seed);
