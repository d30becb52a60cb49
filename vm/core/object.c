#include "vm/core/object.h"

static uint64_t hash_state;

int32_t object_identity_hash(Object *object) {
    while (!object->hash) {
        hash_state = hash_state * 6364136223846793005U + 1442695040888963407U;
        object->hash = (uint32_t)(hash_state >> 33);
    }
    return (int32_t)object->hash;
}

void object_seed_hashes(uint64_t seed) { hash_state = seed; }
