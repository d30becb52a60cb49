#include "vm/threads/deadlock.h"

#include "vm/threads/java_thread.h"
#include "vm/threads/monitor.h"
#include "vm/threads/thread_status.h"

Object *deadlock_awaited_object(const Thread *t) {
    if (!(thread_status(t) & JVMTI_THREAD_STATE_PARKED)) return t->blocker;
    return object_get_ref(t->object, class_declared_field(known.Thread, SYMBOL("parkBlocker"), NULL)->offset);
}

Object *deadlock_synchronizer_owner(const Object *object) {
    for (const Class *klass = object_class(object); klass; klass = klass->super)
        if (klass->name == SYMBOL("java/util/concurrent/locks/AbstractOwnableSynchronizer"))
            return object_get_ref(object, class_declared_field(klass, SYMBOL("exclusiveOwnerThread"), NULL)->offset);
    return NULL;
}

Object *deadlock_awaited_owner(const Thread *t) {
    const Object *awaited = deadlock_awaited_object(t);
    if (!awaited) return NULL;
    if (thread_status(t) & JVMTI_THREAD_STATE_PARKED) return deadlock_synchronizer_owner(awaited);
    const Thread *owner = monitor_owner(awaited);
    return owner ? owner->object : NULL;
}

Thread *deadlock_blocking_thread(const Thread *t, bool synchronizers) {
    const Object *awaited = deadlock_awaited_object(t);
    if (!awaited) return NULL;
    if (thread_status(t) == STATUS_BLOCKED) return monitor_is_held(t, awaited) ? NULL : monitor_owner(awaited);
    if (!synchronizers || !(thread_status(t) & JVMTI_THREAD_STATE_PARKED)) return NULL;
    const Object *owner = deadlock_synchronizer_owner(awaited);
    return owner ? java_thread_of(owner) : NULL;
}

void deadlock_find(ThreadList *cycles, bool synchronizers) {
    Map reached_from = {0};
    FOR_EACH_THREAD (start) {
        Thread *t = start;
        for (; t && !map_get(&reached_from, MAP_KEY(t)); t = deadlock_blocking_thread(t, synchronizers))
            map_put(&reached_from, MAP_KEY(t), start);
        if (!t || map_get(&reached_from, MAP_KEY(t)) != start) continue;
        const Thread *first = t;
        do VEC_PUSH(*cycles, t);
        while ((t = deadlock_blocking_thread(t, synchronizers)) != first);
        VEC_PUSH(*cycles, NULL);
    }
    map_free(&reached_from);
}
