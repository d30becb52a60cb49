#include "harness/support/workers.h"

#include "harness/support/interrupt.h"
#include "reports/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

typedef struct {
    WorkerTask *task;
    void *context;
    size_t tasks;
    atomic_size_t next_task, next_worker;
} Crew;

static void *work(void *argument) {
    Crew *crew = argument;
    size_t worker = crew->next_worker++;
    for (size_t task; !interrupt_signal() && (task = crew->next_task++) < crew->tasks;)
        if (!crew->task(crew->context, task, worker)) crew->next_task = crew->tasks;
    return NULL;
}

void workers_run(size_t workers, size_t tasks, WorkerTask *task, void *context) {
    Crew crew = {.task = task, .context = context, .tasks = tasks};
    Pool pool = {0};
    LIST(pthread_t) threads = {0};
    /* The caller is a worker too, so the work gets done even if no thread can start. */
    for (pthread_t thread; threads.count + 1 < workers && threads.count + 1 < tasks;) {
        if (pthread_create(&thread, NULL, work, &crew) != 0) break;
        *LIST_ADD(&pool, threads) = thread;
    }
    work(&crew);
    FOR_EACH (thread, threads) pthread_join(*thread, NULL);
    pool_free(&pool);
}

size_t workers_default_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}
