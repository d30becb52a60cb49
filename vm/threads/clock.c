#include "vm/threads/clock.h"

#include "vm/threads/coroutine.h"
#include "vm/threads/seeded.h"

#include <time.h>

enum { NANOS_PER_WORK = 10, VIRTUAL_EPOCH_SECONDS = 1767225600 /* 2026-01-01T00:00:00Z */ };

static int64_t counted_work, skipped_nanos;

static int64_t system_nanos(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * NANOS_PER_SECOND + time.tv_nsec;
}

static int64_t uncounted_work(const Thread *t) {
    return t && !t->coroutine->is_tool ? (int64_t)t->coroutine->budget_mark - t->budget : 0;
}

int64_t clock_work(void) { return counted_work + uncounted_work(current_thread); }

void clock_count_work(Thread *t) {
    counted_work += uncounted_work(t);
    t->coroutine->budget_mark = t->budget;
}

void clock_skip(int64_t nanos) { skipped_nanos += nanos; }

bool clock_jump(int64_t nanos) {
    if (clock_add(skipped_nanos, nanos) > NANOS_PER_SECOND * 3600 * 24 * 365 * 100) return false;
    clock_skip(nanos);
    return true;
}

static int64_t virtual_uptime(void) { return clock_work() * NANOS_PER_WORK + skipped_nanos; }

int64_t clock_real_now(void) { return system_nanos(CLOCK_MONOTONIC); }

int64_t clock_now(void) {
    if (!options.deterministic) return clock_real_now();
    /* The class library seeds its generators from this clock, so its origin follows the seed. */
    return (int64_t)(seeded_number(SEEDED_CLOCK, 0) >> 20) + virtual_uptime();
}

int64_t clock_wall_nanos(void) {
    if (!options.deterministic) return system_nanos(CLOCK_REALTIME);
    return VIRTUAL_EPOCH_SECONDS * NANOS_PER_SECOND + virtual_uptime();
}
