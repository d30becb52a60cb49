/* fork_server.h: a built-in VM that boots once, and is forked for each case that would have booted the same way. */
#pragma once

#include "harness/support/process.h"

#include <limits.h>

typedef enum { FORK_SERVER_UNSTARTED, FORK_SERVER_READY, FORK_SERVER_STOPPED } ForkServerState;

/* A zeroed one starts when it is first needed. Only one thread may use it, and it ends with that thread. */
typedef struct {
    ForkServerState state;
    char folder[PATH_MAX]; /* of each of its launches in turn, since the boot has seen the name; else empty */
    Process process;
    int socket;
} ForkServer;

/* A ProcessForker, for a command whose later words are a request, as spillway_fork_server.h has it. */
typedef struct {
    ForkServer *server;
    size_t boot_words; /* of the command, before those */
} ForkRequest;
pid_t fork_server_fork(void *fork_request, const ProcessRequest *request, const int *streams);

void fork_server_stop(ForkServer *server);
