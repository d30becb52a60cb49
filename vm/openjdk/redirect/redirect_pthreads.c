/* redirect_pthreads.c: pthread calls, whose idea of a thread must be the Java thread. A mutex or condition may be
 * shared with OS threads that a library starts, so the real object stays in use. */
#include "vm/openjdk/redirect/redirect.h"

#include "vm/base/map.h"
#include "vm/threads/descriptors.h"
#include "vm/threads/offload.h"
#include "vm/threads/poller.h"
#include "vm/threads/scheduler.h"
#include "vm/threads/specifics.h"

#include <errno.h>
#include <semaphore.h>
#include <stdatomic.h>

enum { MUTEX_RETRY_NANOS = 100000, CONDITION_BUCKETS = 127 };

/* By mutex: the holder's id in the high half, and how often it holds the mutex in the low. */
static Map holders;
static atomic_uint condition_signals[CONDITION_BUCKETS];
static atomic_int condition_waiters;

/* The JDK uses this identity only to interrupt a blocking call with pthread_kill. */
static pthread_t java_thread_self(void) { return (pthread_t)current_thread; }

static int java_thread_kill(pthread_t target, int signal) {
    if (signal) descriptors_interrupt((Thread *)target);
    return 0;
}

static uint64_t holding_of(const pthread_mutex_t *mutex) { return (uintptr_t)map_get(&holders, MAP_KEY(mutex)); }

static bool is_held_by_another(const Thread *t, const pthread_mutex_t *mutex) {
    return holding_of(mutex) && holding_of(mutex) >> 32 != t->id;
}

static int parking_mutex_trylock(pthread_mutex_t *mutex) {
    Thread *t = redirect_caller();
    if (t && is_held_by_another(t, mutex)) return EBUSY; /* a recursive mutex would let it in */
    int error = pthread_mutex_trylock(mutex);
    if (t && !error) map_put(&holders, MAP_KEY(mutex), (void *)((holding_of(mutex) | (uint64_t)t->id << 32) + 1));
    return error;
}

static int parking_mutex_lock(pthread_mutex_t *mutex) {
    Thread *t = redirect_caller();
    if (!t) return pthread_mutex_lock(mutex);
    for (;;) {
        int error = parking_mutex_trylock(mutex);
        if (error != EBUSY) return error;
        if (is_held_by_another(t, mutex))
            scheduler_wait_for(t, mutex);
        else
            descriptors_pause(t, MUTEX_RETRY_NANOS);
    }
}

static int parking_mutex_unlock(pthread_mutex_t *mutex) {
    uint64_t holding = scheduler_owns_os_thread() ? holding_of(mutex) : 0;
    if ((uint32_t)holding > 1) {
        map_put(&holders, MAP_KEY(mutex), (void *)(holding - 1));
    } else if (holding) {
        map_remove(&holders, MAP_KEY(mutex));
        scheduler_wake_all(mutex);
    }
    return pthread_mutex_unlock(mutex);
}

static atomic_uint *signals_of(const pthread_cond_t *condition) {
    return &condition_signals[(uintptr_t)condition % CONDITION_BUCKETS];
}

static void signal_java_threads(const pthread_cond_t *condition) {
    if (!atomic_load(&condition_waiters)) return;
    atomic_fetch_add(signals_of(condition), 1);
    poller_ring_doorbell();
}

static int parking_cond_signal(pthread_cond_t *condition) {
    signal_java_threads(condition);
    return pthread_cond_signal(condition);
}

static int parking_cond_broadcast(pthread_cond_t *condition) {
    signal_java_threads(condition);
    return pthread_cond_broadcast(condition);
}

static int await_signal(Thread *t, pthread_cond_t *condition, pthread_mutex_t *mutex, int64_t deadline) {
    atomic_fetch_add(&condition_waiters, 1);
    unsigned seen = atomic_load(signals_of(condition));
    parking_mutex_unlock(mutex);
    scheduler_count_outside_wait(t, 1);
    bool signalled;
    while (!(signalled = atomic_load(signals_of(condition)) != seen) && scheduler_now(t) < deadline)
        poller_block_on_doorbell(t, deadline);
    scheduler_count_outside_wait(t, -1);
    atomic_fetch_sub(&condition_waiters, 1);
    parking_mutex_lock(mutex);
    return signalled ? 0 : ETIMEDOUT;
}

static int parking_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
    Thread *t = redirect_caller();
    return t ? await_signal(t, condition, mutex, CLOCK_NEVER) : pthread_cond_wait(condition, mutex);
}

static int parking_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex, clockid_t clock,
                                  const struct timespec *until) {
    Thread *t = redirect_caller();
    if (!t) return pthread_cond_clockwait(condition, mutex, clock, until);
    struct timespec now;
    clock_gettime(clock, &now);
    int64_t nanos = MIN(until->tv_sec - now.tv_sec, INT32_MAX) * NANOS_PER_SECOND + until->tv_nsec - now.tv_nsec;
    return await_signal(t, condition, mutex, scheduler_deadline(t, MAX(nanos, 0)));
}

/* A condition does not tell which clock it was given, but no machine has been up since 1970. */
static int parking_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *until) {
    if (!redirect_caller()) return pthread_cond_timedwait(condition, mutex, until);
    return parking_cond_clockwait(condition, mutex, until->tv_sec > 1000000000 ? CLOCK_REALTIME : CLOCK_MONOTONIC,
                                  until);
}

static int parking_join(pthread_t thread, void **result) {
    Thread *t = redirect_caller();
    return t ? (int)OFFLOAD(t, pthread_join, thread, (intptr_t)result) : pthread_join(thread, result);
}

static int parking_sem_wait(sem_t *semaphore) {
    if (sem_trywait(semaphore) == 0) return 0;
    Thread *t = redirect_caller();
    return t ? (int)OFFLOAD(t, sem_wait, (intptr_t)semaphore) : sem_wait(semaphore);
}

/* The first thread keeps the OS thread's values, which an embedder may have set before it made the VM. */
static Thread *specifics_owner(void) {
    return scheduler_owns_os_thread() && current_thread->coroutine->body ? current_thread : NULL;
}

static int noting_key_create(pthread_key_t *key, void (*destructor)(void *)) {
    int error = pthread_key_create(key, destructor);
    if (!error) specifics_declare(*key, destructor);
    return error;
}

static int noting_key_delete(pthread_key_t key) {
    specifics_declare(key, NULL);
    return pthread_key_delete(key);
}

static void *java_thread_getspecific(pthread_key_t key) {
    Thread *t = specifics_owner();
    return t ? specifics_get(t, key) : pthread_getspecific(key);
}

static int java_thread_setspecific(pthread_key_t key, void *value) {
    Thread *t = specifics_owner();
    if (!t) return pthread_setspecific(key, value);
    specifics_set(t, key, value);
    return 0;
}

const Redirect redirect_pthreads[] = {
    {"pthread_self", java_thread_self, true},
    {"pthread_kill", java_thread_kill, true},
    {"pthread_mutex_lock", parking_mutex_lock, false},
    {"pthread_mutex_trylock", parking_mutex_trylock, false},
    {"pthread_mutex_unlock", parking_mutex_unlock, false},
    {"pthread_cond_signal", parking_cond_signal, false},
    {"pthread_cond_broadcast", parking_cond_broadcast, false},
    {"pthread_cond_wait", parking_cond_wait, false},
    {"pthread_cond_timedwait", parking_cond_timedwait, false},
    {"pthread_cond_clockwait", parking_cond_clockwait, false},
    {"pthread_join", parking_join, false},
    {"sem_wait", parking_sem_wait, false},
    {"pthread_key_create", noting_key_create, false},
    {"pthread_key_delete", noting_key_delete, false},
    {"pthread_getspecific", java_thread_getspecific, false},
    {"pthread_setspecific", java_thread_setspecific, false},
    {0},
};
