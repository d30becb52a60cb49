/* shutdown.h: the two ways in which the VM ends: its last thread does, or Java halts it. */
#pragma once

#include "vm/core/thread.h"

/* DestroyJavaVM: waits for the other threads that are not daemons, runs the shutdown hooks, and returns. */
void shutdown_destroy_vm(Thread *t);
/* Functions run on either way, latest first, after agents have been told. They must not run Java. */
void shutdown_at_exit(void (*function)(void));
