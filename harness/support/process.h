/* process.h: runs another program under limits. No shell is involved. Any thread may call these.
 * P1. The program leads a process group of its own, and the whole group is dead when the call returns.
 * P2. What escapes the group is adopted by this process, and killed at exit.
 * P3. If this process is killed, so is the group, and so is what escaped it more than a moment before. */
#pragma once

#include "harness/support/disk.h"

#include <stdint.h>
#include <sys/types.h>

enum { PROCESS_SIGNAL_STATUS = 128 }; /* what a shell adds to the number of the signal that ended a process */

/* A limit of 0 is no limit. */
typedef struct {
    double seconds;
    int64_t memory; /* resident bytes of the whole group */
    int64_t output; /* bytes on each stream */
} ProcessLimits;

typedef struct ProcessRequest ProcessRequest;

/* A quicker way to make the same child, on copies of these three streams. Gives its pid, or -1 if it cannot. */
typedef pid_t ProcessForker(void *context, const ProcessRequest *request, const int *streams);

struct ProcessRequest {
    TextList arguments; /* the first is the executable's path */
    const char *folder; /* to start in */
    const char *input;  /* NULL for none */
    ProcessLimits limits;
    bool echo;             /* copy its output to ours as it comes */
    ProcessForker *forker; /* may be NULL */
    void *forker_context;
};

typedef enum {
    PROCESS_NOT_STARTED, /* `code` is an errno */
    PROCESS_EXITED,      /* `code` is the exit status */
    PROCESS_SIGNALLED,   /* `code` is the signal */
    PROCESS_TIMED_OUT,
    PROCESS_TOO_BIG,
    PROCESS_TOO_LOUD,
    PROCESS_INTERRUPTED
} ProcessEnd;

typedef struct {
    ProcessEnd end;
    int code;
    ProcessLimits limits;
    Bytes out, err;
    double seconds;
} ProcessResult;

/* A child of this process that leads its own group, with the read ends of its output. */
typedef struct {
    pid_t pid;
    int out, err;
} Process;

/* process_start, then process_watch. */
ProcessResult process_run(Pool *pool, const ProcessRequest *request);

/* The program gets a UTF-8 locale, and none of the variables that add options to a JVM. Gives 0 or an errno. */
int process_start(Pool *pool, const ProcessRequest *request, Process *process);

/* The same, with this descriptor for its input in place of the request's. It closes the descriptor. */
int process_start_reading(Pool *pool, const ProcessRequest *request, int in, Process *process);

/* In place of process_watch, for a program whose output is not wanted. */
void process_kill(Process process);

/* Collects its output until it ends or passes a limit, and closes its descriptors. */
ProcessResult process_watch(Pool *pool, Process process, ProcessLimits limits, bool echo);

bool process_succeeded(const ProcessResult *result);

/* How it ended, to follow its name: "exited with status 1". */
const char *process_describe_end(Pool *pool, const ProcessResult *result);

/* The same, with the first lines that it printed. */
const char *process_describe_failure(Pool *pool, const ProcessResult *result);
