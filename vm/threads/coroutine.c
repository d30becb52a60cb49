#include "vm/threads/coroutine.h"

#include "vm/memory/gate.h"
#include "vm/threads/stacks.h"

/* Each thread takes two of the 65,530 mappings that Linux allows a process, and the VM needs some itself. */
enum { MAX_THREADS = 30000 };

static VEC(Thread *) by_id; /* from id 1 */
static VEC(uint32_t) free_ids;
static Thread *newest;

static void assign_id(Thread *t) {
    if (free_ids.count) {
        t->id = VEC_POP(free_ids);
        by_id.items[t->id - 1] = t;
    } else {
        VEC_PUSH(by_id, t);
        t->id = by_id.count;
    }
}

Thread *coroutine_with_id(uint32_t id) { return by_id.items[id - 1]; }

Thread *coroutine_new(size_t java_stack_bytes, ThreadBody body, void *argument) {
    if (by_id.count - free_ids.count == MAX_THREADS) return NULL;
    Thread *t = checked_calloc(1, sizeof(Thread) + sizeof(Coroutine));
    if (!stacks_map(t, java_stack_bytes)) {
        free(t);
        return NULL;
    }
    t->coroutine = (Coroutine *)(t + 1);
    *t->coroutine = (Coroutine){.body = body, .argument = argument};
    if (current_thread) t->jni = current_thread->jni;
    gate_reset_stack_limit(t);
    assign_id(t);
    t->previous = newest;
    *(newest ? &newest->next : &threads) = t;
    newest = t;
    return t;
}

void coroutine_retire(Thread *t) {
    *(t->previous ? &t->previous->next : &threads) = t->next;
    *(t->next ? &t->next->previous : &newest) = t->previous;
    by_id.items[t->id - 1] = NULL;
    VEC_PUSH(free_ids, t->id);
}

void coroutine_free(Thread *t) {
    handles_release(&t->handles, (HandleStack){0});
    stacks_release(t);
    VEC_FREE(t->coroutine->specifics);
    free(t->locks);
    free(t);
}
