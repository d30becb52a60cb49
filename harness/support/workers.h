/* workers.h: does numbered tasks on several threads. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* `worker` is below the number of workers, and no two running tasks share it. False stops any more from starting. */
typedef bool WorkerTask(void *context, size_t task, size_t worker);

/* Starts the tasks in order and waits for them. An interrupt stops any more from starting. */
void workers_run(size_t workers, size_t tasks, WorkerTask *task, void *context);

/* The number of cores that this process may use. */
size_t workers_default_count(void);
