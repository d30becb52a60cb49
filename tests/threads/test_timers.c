/* test_timers.c: the timer heap and the run queue, against plain arrays. */
#include "vm/threads/coroutine.h"
#include "vm/threads/run_queue.h"
#include "vm/threads/timers.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { THREADS = 64, STEPS = 20000 };

static Thread all[THREADS];
static Coroutine coroutines[THREADS];

/* The index of the least key that is not 0, or -1. */
static int least(const int64_t *keys) {
    int best = -1;
    for (int i = 0; i < THREADS; i++)
        if (keys[i] && (best < 0 || keys[i] < keys[best])) best = i;
    return best;
}

static void the_first_timer_is_the_earliest_and_then_the_oldest(void **state) {
    Timers timers = {0};
    int64_t keys[THREADS] = {0};
    unsigned seed = 1;
    for (int i = 0; i < THREADS; i++) all[i].coroutine = &coroutines[i];
    for (int step = 1; step < STEPS; step++) {
        int chosen = rand_r(&seed) % THREADS, deadline = rand_r(&seed) % 20;
        timers_cancel(&timers, &all[chosen]);
        keys[chosen] = deadline ? (int64_t)deadline * STEPS + step : 0;
        if (deadline) timers_add(&timers, &all[chosen], deadline);
        const Timer *first = timers_first(&timers);
        assert_int_equal(first ? first->thread - all : -1, least(keys));
    }
    VEC_FREE(timers.heap);
}

static void the_run_queue_keeps_its_order_as_it_grows_and_wraps(void **state) {
    RunQueue queue = {0};
    size_t added = 0, taken = 0;
    unsigned seed = 2;
    for (int step = 0; step < STEPS; step++) {
        if (added == taken || rand_r(&seed) % 5 < 3)
            run_queue_add(&queue, &all[added++ % THREADS]);
        else
            assert_ptr_equal(run_queue_take(&queue, 0), &all[taken++ % THREADS]);
    }
    free(queue.ring);
}

static void taking_from_anywhere_gives_each_thread_once(void **state) {
    RunQueue queue = {0};
    uint64_t seen = 0;
    unsigned seed = 3;
    for (int i = 0; i < THREADS; i++) run_queue_add(&queue, &all[i]);
    while (queue.count) seen ^= UINT64_C(1) << (run_queue_take(&queue, rand_r(&seed) % queue.count) - all);
    assert_true(seen == UINT64_MAX);
    free(queue.ring);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_timer_is_the_earliest_and_then_the_oldest),
        cmocka_unit_test(the_run_queue_keeps_its_order_as_it_grows_and_wraps),
        cmocka_unit_test(taking_from_anywhere_gives_each_thread_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
