#include "vm/threads/specifics.h"

#include "vm/threads/coroutine.h"

#include <limits.h>

/* A deleted key's number is used again, and its old values must not show through. */
static struct {
    void (*destructor)(void *);
    uint32_t generation;
} keys[PTHREAD_KEYS_MAX];

void specifics_declare(pthread_key_t key, void (*destructor)(void *)) {
    if (key >= PTHREAD_KEYS_MAX) return;
    keys[key].destructor = destructor;
    keys[key].generation++;
}

static uint32_t current_name(pthread_key_t key) {
    return keys[key % PTHREAD_KEYS_MAX].generation * PTHREAD_KEYS_MAX + key;
}

static ThreadSpecific *find(const Thread *t, pthread_key_t key) {
    FOR_EACH (specific, t->coroutine->specifics)
        if (specific->key == current_name(key)) return specific;
    return NULL;
}

void *specifics_get(const Thread *t, pthread_key_t key) {
    const ThreadSpecific *specific = find(t, key);
    return specific ? specific->value : NULL;
}

void specifics_set(Thread *t, pthread_key_t key, const void *value) {
    ThreadSpecific *specific = find(t, key);
    if (specific)
        specific->value = (void *)value;
    else
        VEC_PUSH(t->coroutine->specifics, (ThreadSpecific){current_name(key), (void *)value});
}

void specifics_destroy(Thread *t) {
    /* A destructor may set values again, so the work is bounded as POSIX bounds it. */
    size_t allowed = t->coroutine->specifics.count * PTHREAD_DESTRUCTOR_ITERATIONS;
    while (t->coroutine->specifics.count && allowed--) {
        ThreadSpecific specific = VEC_POP(t->coroutine->specifics);
        pthread_key_t key = specific.key % PTHREAD_KEYS_MAX;
        if (specific.value && specific.key == current_name(key) && keys[key].destructor)
            keys[key].destructor(specific.value);
    }
}
