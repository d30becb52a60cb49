/* leak_sweep.c: the natives of LeakSweep.java. They refuse a request, and count what the VM holds. */
#include "tests/gates/wrap.h"
#include "vm/base/lowmem.h"
#include "vm/core/class.h"
#include "vm/core/roots.h"
#include "vm/core/symbol.h"
#include "vm/memory/gate.h"
#include "vm/memory/metaspace.h"
#include "vm/memory/native_memory.h"
#include "vm/openjdk/builtins.h"
#include "vm/threads/stacks.h"
#include "vm/threads/watchdog.h"

#include <malloc.h>
#include <string.h>
#include <unistd.h>

static const int64_t hang_work = 100000000, hang_nanos = INT64_C(3600) * 1000000000;
static jlong point, requests;
static Region swept;
static jlong low_bytes, stacks;

WRAP(lowmem_alloc);
void *wrapped_lowmem_alloc(size_t bytes) {
    low_bytes += (jlong)bytes;
    return real_lowmem_alloc(bytes);
}

WRAP(lowmem_free);
void wrapped_lowmem_free(void *block, size_t bytes) {
    low_bytes -= (jlong)bytes;
    real_lowmem_free(block, bytes);
}

WRAP(stacks_map);
bool wrapped_stacks_map(Thread *t, size_t java_bytes) {
    bool mapped = real_stacks_map(t, java_bytes);
    stacks += mapped;
    return mapped;
}

WRAP(stacks_release);
void wrapped_stacks_release(const Thread *t) {
    stacks--;
    real_stacks_release(t);
}

static bool is_in(const Frame *frame, const char *class_name, const char *method_name) {
    const Method *method = frame_method(frame);
    return strcmp(method->owner->name->text, class_name) == 0 &&
           (!method_name || strcmp(method->name->text, method_name) == 0);
}

/* Where an overflow makes the class library itself leak or break, on any VM. ConcurrentHashMap makes a call in a
 * `finally`, a thread leaves its group in Thread.exit, and a direct buffer has no cleaner until it is constructed. The
 * driver, too, must be able to disarm. */
static bool must_not_overflow(const Thread *t) {
    FOR_EACH_FRAME (frame, t)
        if (is_in(frame, "java/lang/Thread", "exit") || is_in(frame, "java/nio/DirectByteBuffer", "<init>"))
            return true;
    return !t->frame || is_in(t->frame, "LeakSweep", "tryBatch") ||
           is_in(t->frame, "java/util/concurrent/ConcurrentHashMap", NULL);
}

/* The JDK's own threads are daemons, and one of them ends the VM on any error. */
static bool on_request(Thread *t, Region region, size_t bytes) {
    if (t->daemon || ++requests != point) return false;
    if (region == SPILLWAY_REGION_STACK && must_not_overflow(t)) {
        requests--; /* the next one stands in for it */
        return false;
    }
    gate_watch(region, false);
    return true;
}

static void stalled(const char *description) {
    fprintf(stderr, "hung after request %ld of region %d: %s\n", point, swept, description);
    _exit(1);
}

static void arm(Thread *t, Handle unused, jint region, jlong request) {
    swept = region;
    point = request;
    requests = 0;
    listeners.request_refused = on_request;
    watchdog_set(hang_work, hang_nanos, stalled);
    gate_watch(region, true);
}

static jboolean disarm(Thread *t, Handle unused) {
    gate_watch(swept, false);
    return requests >= point;
}

static void count_root(Object **root, void *count) { ++*(jlong *)count; }

/* In the order of LeakSweep.HOLDINGS. */
enum { METASPACE, LOW, C_HEAP, NATIVE, STRONG, WEAK, HANDLES, LOCKS, BOOKKEEPERS, THREADS, STACKS, HOLDING_COUNT };

static jlong holding(Thread *t, Handle unused, jint kind) {
    struct mallinfo2 c_heap = kind == C_HEAP ? mallinfo2() : (struct mallinfo2){0};
    jlong held[HOLDING_COUNT] = {[METASPACE] = (jlong)metaspace_charged_bytes(),
                                 [LOW] = low_bytes,
                                 [C_HEAP] = (jlong)(c_heap.uordblks + c_heap.hblkhd),
                                 [NATIVE] = (jlong)native_memory_used(),
                                 [STACKS] = stacks};
    roots_visit(&strong_roots, count_root, &held[STRONG]);
    roots_visit(&weak_roots, count_root, &held[WEAK]);
    FOR_EACH_THREAD (each) {
        handles_visit(&each->handles, count_root, &held[HANDLES]);
        held[LOCKS] += each->locks_top - each->locks;
        held[BOOKKEEPERS] += each->bookkeeping;
        held[THREADS]++;
    }
    return held[kind];
}

static const Native natives[] = {{"arm", "(IJ)V", arm}, {"disarm", "()Z", disarm}, {"holding", "(I)J", holding}, {0}};
BUILTINS(leak_sweep, "LeakSweep", natives, NULL);
