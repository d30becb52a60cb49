#include "vm/core/object.h"

#include "vm/core/known.h"

uint8_t *card_table;
Known known;

static uint64_t hash_state;

Value object_load(const Object *object, size_t offset, char type) {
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

void object_store(Object *object, size_t offset, char type, Value value) {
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

int32_t object_identity_hash(Object *object) {
    while (!object->hash) {
        hash_state = hash_state * 6364136223846793005U + 1442695040888963407U;
        object->hash = (uint32_t)(hash_state >> 33);
    }
    return (int32_t)object->hash;
}

void object_seed_hashes(uint64_t seed) { hash_state = seed; }
