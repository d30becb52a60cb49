#include "vm/threads/scheduler.h"

#include "vm/core/exception.h"
#include "vm/memory/heap.h"
#include "vm/threads/context.h"
#include "vm/threads/mapped_fault.h"
#include "vm/threads/poller.h"
#include "vm/threads/run_queue.h"
#include "vm/threads/seeded.h"
#include "vm/threads/timers.h"
#include "vm/threads/wait_queue.h"
#include "vm/threads/watchdog.h"

#include <errno.h>
#include <pthread.h>

enum {
    TURN_WORK = 20000,
    LEAST_TURN_WORK = 400,
    SPIN_WORK = 4, /* what a thread does in a turn that it only gives up again */
    /* Seeded turns are spread over many scales, so that both short and long races show. */
    SHORTEST_SEEDED_TURN = 16,
    SEEDED_TURN_SCALES = 11,
    YIELD_NANOS = 1000,
    EVENT_BUCKETS = 127,
};

/* The program's threads, or the tools'. */
typedef struct {
    RunQueue ready;
    Timers timers;
    int64_t (*now)(void);
} Lane;

static Lane program = {.now = clock_now}, tools = {.now = clock_real_now};
static WaitQueue event_waiters[EVENT_BUCKETS];
static pthread_t os_thread;
static Thread *finished; /* freed by the next thread to run */
static int64_t turn_started;
static size_t allocated_before_turn;
static uint64_t turns_drawn, orders_drawn;
static int outside_waits, held_by_tools, interludes;

static Lane *lane_of(const Thread *t) { return t->coroutine->is_tool ? &tools : &program; }

int64_t scheduler_now(const Thread *t) { return lane_of(t)->now(); }
int64_t scheduler_deadline(const Thread *t, int64_t nanos) { return clock_add(scheduler_now(t), nanos); }

static void set_budget(Thread *t, int32_t budget) {
    clock_count_work(t);
    t->budget = t->coroutine->budget_mark = budget;
}

static int32_t turn_length(const Thread *t) {
    if (!options.deterministic || t->coroutine->is_tool) return TURN_WORK;
    uint64_t bits = seeded_number(SEEDED_SLICES, turns_drawn++);
    uint32_t scale = SHORTEST_SEEDED_TURN << (bits >> 32) % SEEDED_TURN_SCALES;
    return (int32_t)(scale + (uint32_t)bits % scale);
}

void scheduler_end_turn(Thread *t) { set_budget(t, 0); }

static void make_ready(Thread *t) {
    t->coroutine->state = COROUTINE_READY;
    run_queue_add(&lane_of(t)->ready, t);
}

void scheduler_wake(Thread *t) {
    if (t->coroutine->state != COROUTINE_BLOCKED) return;
    timers_cancel(&lane_of(t)->timers, t);
    make_ready(t);
}

/* While a debugger holds the whole program, nothing is drawn from the seed and the queue keeps its order. */
static bool program_stands_still(void) {
    if (!options.deterministic || !held_by_tools) return false;
    FOR_EACH_THREAD (t)
        if (!interludes && !t->coroutine->is_tool && t->coroutine->state == COROUTINE_READY && !t->coroutine->suspended)
            return false;
    return true;
}

static Thread *take_ready(Lane *lane) {
    if (lane == &program && program_stands_still()) return NULL;
    while (lane->ready.count) {
        bool seeded = options.deterministic && lane == &program && lane->ready.count > 1;
        size_t position = seeded ? seeded_number(SEEDED_ORDER, orders_drawn++) % lane->ready.count : 0;
        Thread *t = run_queue_take(&lane->ready, position);
        if (!t->coroutine->suspended) return t;
        t->coroutine->state = COROUTINE_HELD;
    }
    return NULL;
}

static void expire_timers(Lane *lane) {
    if (!timers_first(&lane->timers)) return;
    int64_t now = lane->now();
    for (const Timer *first; (first = timers_first(&lane->timers)) && first->deadline <= now;)
        scheduler_wake(first->thread);
}

static void collect_events(void) {
    poller_collect(0);
    expire_timers(&program);
    expire_timers(&tools);
}

static int64_t nanos_to_timer(const Lane *lane) {
    const Timer *first = timers_first(&lane->timers);
    return first ? MAX(first->deadline - lane->now(), 0) : CLOCK_NEVER;
}

/* Lets time pass until a thread may be ready. The virtual clock stands still while a debugger holds a thread. */
static void idle(void) {
    bool frozen = options.deterministic && held_by_tools;
    int64_t to_timer = frozen ? CLOCK_NEVER : nanos_to_timer(&program);
    watchdog_check_idle(to_timer == CLOCK_NEVER && !outside_waits && !frozen);
    if (options.deterministic && !outside_waits && clock_jump(to_timer)) return;
    int64_t started = clock_real_now();
    poller_collect(MIN(to_timer, nanos_to_timer(&tools)));
    int64_t passed = clock_real_now() - started;
    if (!frozen && (outside_waits || to_timer != CLOCK_NEVER)) clock_skip(MIN(passed, to_timer));
}

/* Tools go first, except after a tool that has only been preempted. */
static Thread *take_any_ready(const Thread *t) {
    bool program_first = t->coroutine->is_tool && t->coroutine->state == COROUTINE_READY;
    Thread *next = take_ready(program_first ? &program : &tools);
    return next ? next : take_ready(program_first ? &tools : &program);
}

static Thread *await_ready(const Thread *t) {
    for (;;) {
        collect_events();
        Thread *next = take_any_ready(t);
        if (next) return next;
        idle();
    }
}

static void free_finished(void) {
    if (!finished) return;
    coroutine_free(finished);
    finished = NULL;
}

/* The caller has already said what becomes of `t`. */
static void pass_turn(Thread *t) {
    clock_count_work(t);
    int64_t now = clock_now();
    t->coroutine->run_nanos += now - turn_started;
    t->coroutine->allocated_bytes = scheduler_allocated_bytes(t);
    allocated_before_turn = heap_allocated_bytes();
    Thread *next = take_any_ready(t);
    if (!next) {
        next = await_ready(t);
        now = clock_now();
    }
    turn_started = now;
    next->coroutine->state = COROUTINE_RUNNING;
    if (next == t) return;
    current_thread = next;
    context_switch(&t->coroutine->context, next->coroutine->context);
    free_finished();
}

int64_t scheduler_run_nanos(const Thread *t) {
    return t->coroutine->run_nanos + (t == current_thread ? clock_now() - turn_started : 0);
}

int64_t scheduler_allocated_bytes(const Thread *t) {
    size_t this_turn = t == current_thread ? heap_allocated_bytes() - allocated_before_turn : 0;
    return t->coroutine->allocated_bytes + (int64_t)this_turn;
}

void scheduler_block(Thread *t, int64_t deadline) {
    if (t->critical_depth) fatal("a thread waits for another inside a JNI critical region");
    int saved_errno = errno;
    t->coroutine->state = COROUTINE_BLOCKED;
    if (deadline != CLOCK_NEVER) timers_add(&lane_of(t)->timers, t, deadline);
    pass_turn(t);
    errno = saved_errno;
}

static void let_others_run(Thread *t) {
    if (t->critical_depth) return;
    int saved_errno = errno;
    collect_events();
    make_ready(t);
    pass_turn(t);
    errno = saved_errno;
}

void scheduler_yield(Thread *t) {
    if (!t->coroutine->is_tool) clock_skip(YIELD_NANOS); /* so that spinning for a sleeper ends soon */
    let_others_run(t);
}

bool scheduler_deliver_async(Thread *t) {
    Object *throwable = t->async_exception;
    if (likely(!throwable) || t->bookkeeping || t->critical_depth) return true;
    t->async_exception = NULL;
    return exception_set(t, throwable);
}

/* Threads that wait for each other sit through a busy thread's turn at every step, so it is kept in proportion to
 * theirs. Doubling lets turns grow again once all are busy. */
static void match_turn(Thread *t, int64_t work_of_others) {
    int64_t work = MAX(2 * work_of_others, LEAST_TURN_WORK);
    if (!options.deterministic && work_of_others > SPIN_WORK && work < t->budget) set_budget(t, (int32_t)work);
}

bool scheduler_poll(Thread *t) {
    set_budget(t, turn_length(t));
    if (!mapped_fault_settle(t)) return false;
    watchdog_check();
    int64_t earlier_work = clock_work();
    let_others_run(t);
    match_turn(t, clock_work() - earlier_work);
    return scheduler_deliver_async(t);
}

static WaitQueue *bucket_of(const void *event) { return &event_waiters[(uintptr_t)event % EVENT_BUCKETS]; }

void scheduler_wait_for(Thread *t, const void *event) {
    Waiter waiter = {.thread = t, .tag = (uintptr_t)event};
    wait_queue_add(bucket_of(event), &waiter);
    scheduler_block(t, CLOCK_NEVER);
    wait_queue_remove(&waiter);
}

void scheduler_wake_all(const void *event) {
    for (Waiter *waiter = bucket_of(event)->first, *next; waiter; waiter = next) {
        next = waiter->next;
        if (waiter->tag == (uintptr_t)event) wait_queue_wake(waiter);
    }
}

void scheduler_count_outside_wait(const Thread *t, int change) {
    if (!t->coroutine->is_tool) outside_waits += change;
}

void scheduler_set_suspended(Thread *t, bool suspended) {
    Coroutine *coroutine = t->coroutine;
    held_by_tools -= coroutine->suspended_by_tool;
    coroutine->suspended = suspended;
    coroutine->suspended_by_tool = suspended && current_thread->coroutine->is_tool;
    held_by_tools += coroutine->suspended_by_tool;
    if (!suspended && coroutine->state == COROUTINE_HELD) make_ready(t);
}

ToolInterlude scheduler_begin_interlude(Thread *t, bool is_wanted) {
    if (!is_wanted || !options.deterministic || t->coroutine->is_tool) return (ToolInterlude){0};
    clock_count_work(t);
    t->coroutine->is_tool = true;
    held_by_tools++;
    interludes++;
    return (ToolInterlude){t, t->budget};
}

void scheduler_end_interlude(ToolInterlude *interlude) {
    if (!interlude->thread) return;
    set_budget(interlude->thread, interlude->budget);
    interlude->thread->coroutine->is_tool = false;
    held_by_tools--;
    interludes--;
}

static void thread_main(void) {
    Thread *t = current_thread;
    free_finished();
    t->coroutine->body(t, t->coroutine->argument);
    coroutine_retire(t);
    t->coroutine->state = COROUTINE_BLOCKED;
    finished = t;
    pass_turn(t);
}

Thread *scheduler_spawn(size_t java_stack_bytes, bool is_tool, ThreadBody body, void *argument) {
    Thread *t = coroutine_new(java_stack_bytes, body, argument);
    if (!t) return NULL;
    t->coroutine->is_tool = is_tool;
    t->coroutine->context = context_new(t->c_stack_high, thread_main);
    set_budget(t, turn_length(t));
    make_ready(t);
    return t;
}

Thread *scheduler_init(void) {
    Thread *t = coroutine_new(options.stack_bytes, NULL, NULL);
    if (!t) fatal_out_of_memory("the first thread's stack", options.stack_bytes);
    t->coroutine->state = COROUTINE_RUNNING;
    set_budget(t, turn_length(t));
    os_thread = pthread_self();
    poller_init();
    current_thread = t;
    turn_started = clock_now();
    return t;
}

bool scheduler_owns_os_thread(void) { return pthread_equal(pthread_self(), os_thread); }
void scheduler_release_os_thread(void) { os_thread = 0; }

void scheduler_run_on_c_stack(Thread *t, void (*function)(void *), void *argument) {
    context_call_on_stack(argument, function, t->c_stack_high);
}
