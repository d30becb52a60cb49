/* redirect.h: native libraries run on their Java thread's coroutine, so a libc call that blocks would stall the whole
 * VM. Their imports of such calls are therefore pointed at versions that park the one thread. */
#pragma once

#include "vm/core/thread.h"

typedef struct {
    const char *name;
    void *function;
    bool jdk_only; /* it rests on how the JDK's libraries use the call */
} Redirect;

/* Each list ends with a zeroed row. */
extern const Redirect redirect_io[], redirect_sockets[], redirect_waits[], redirect_pthreads[], redirect_files[],
    redirect_paths[];

/* Redirects the imports of every loaded object that has not had this done yet. */
void redirect_loaded_objects(void);
/* After a dlclose, since another object may come to lie at the same address. */
void redirect_forget_objects(void);

/* The thread that a redirected call may park. NULL on a foreign OS thread, in a signal handler that interrupted the
 * scheduler, and in a JNI critical region: there the real call is made. */
Thread *redirect_caller(void);
/* The same, but also NULL if the descriptor is in non-blocking mode. */
Thread *redirect_blocking_caller(int descriptor);
/* Waits until a call on this descriptor would not block. False with errno set. */
bool redirect_await(int descriptor, short events);
