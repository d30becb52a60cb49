/* clock.h: the VM's time. Under a seed it is virtual: it advances with the work done, and the scheduler moves it on
 * when every thread sleeps. Reading it changes nothing. */
#pragma once

#include "vm/core/thread.h"

#define CLOCK_NEVER INT64_MAX
#define NANOS_PER_MILLI INT64_C(1000000)
#define NANOS_PER_SECOND INT64_C(1000000000)

int64_t clock_now(void);        /* monotonic nanoseconds */
int64_t clock_wall_nanos(void); /* since 1970 */
int64_t clock_real_now(void);   /* the system's monotonic nanoseconds, whatever the seed */

/* The calls and backward branches that the program's threads have made. */
int64_t clock_work(void);
/* Adds what this thread has taken from its budget since the last time. */
void clock_count_work(Thread *t);
/* Moves the virtual clock on. The real one does not notice. */
void clock_skip(int64_t nanos);
/* The same, but it refuses to go past a century in all, beyond which the clock would soon overflow. */
bool clock_jump(int64_t nanos);

/* These stop at CLOCK_NEVER. Both take durations that are not negative. */
static inline int64_t clock_add(int64_t time, int64_t nanos) {
    return nanos > CLOCK_NEVER - time ? CLOCK_NEVER : time + nanos;
}
static inline int64_t clock_nanos_of_millis(int64_t millis) {
    return millis > CLOCK_NEVER / NANOS_PER_MILLI ? CLOCK_NEVER : millis * NANOS_PER_MILLI;
}
