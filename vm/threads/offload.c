#include "vm/threads/offload.h"

#include "vm/threads/poller.h"
#include "vm/threads/scheduler.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    OffloadFunction function;
    OffloadArguments arguments;
    intptr_t result;
    int error;
    atomic_bool done;
} Job;

static void *run(void *argument) {
    Job *job = argument;
    const intptr_t *words = job->arguments.words;
    job->result = job->function(words[0], words[1], words[2], words[3], words[4], words[5], words[6]);
    job->error = errno;
    atomic_store(&job->done, true);
    poller_ring_doorbell();
    return NULL;
}

intptr_t offload_call(Thread *t, void *function, OffloadArguments arguments) {
    Job job = {.function = function, .arguments = arguments};
    pthread_t worker;
    if (pthread_create(&worker, NULL, run, &job) == 0)
        pthread_detach(worker);
    else
        run(&job); /* with no thread to be had, stalling the others is the lesser harm */
    scheduler_count_outside_wait(t, 1);
    while (!atomic_load(&job.done)) poller_block_on_doorbell(t, CLOCK_NEVER);
    scheduler_count_outside_wait(t, -1);
    errno = job.error;
    return job.result;
}
