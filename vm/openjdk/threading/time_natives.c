/* time_natives.c: the clocks as Java reads them. */
#include "vm/openjdk/builtins.h"
#include "vm/threads/scheduler.h"

enum { NANOS_PER_READING = 25 };

/* The virtual clock ticks at each of the program's readings, as a real one would between them. */
static int64_t read_clock(int64_t (*clock)(void)) {
    if (!current_thread->coroutine->is_tool) clock_skip(NANOS_PER_READING);
    return clock();
}

EXPORT jlong JVM_NanoTime(Thread *t, Handle ignored) { return read_clock(clock_now); }
EXPORT jlong JVM_CurrentTimeMillis(Thread *t, Handle ignored) { return read_clock(clock_wall_nanos) / NANOS_PER_MILLI; }

/* The nanoseconds from this second since 1970 to now, or -1 if it is 2^32 seconds or more away. */
EXPORT jlong JVM_GetNanoTimeAdjustment(Thread *t, Handle ignored, jlong offset_seconds) {
    int64_t now = read_clock(clock_wall_nanos), seconds = now / NANOS_PER_SECOND - offset_seconds;
    if (seconds >= INT64_C(1) << 32 || seconds <= -(INT64_C(1) << 32)) return -1;
    return seconds * NANOS_PER_SECOND + now % NANOS_PER_SECOND;
}

static bool nano_time(const Value *arguments, Value *result) {
    result->j = JVM_NanoTime(NULL, NULL);
    return true;
}

static bool current_time_millis(const Value *arguments, Value *result) {
    result->j = JVM_CurrentTimeMillis(NULL, NULL);
    return true;
}

static const Intrinsic intrinsics[] = {
    {"nanoTime", "()J", nano_time}, {"currentTimeMillis", "()J", current_time_millis}, {0}};
BUILTINS(system_clocks, "java/lang/System", NULL, intrinsics);
