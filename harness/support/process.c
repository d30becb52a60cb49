/* process.c: watches a running program, and says how it ended. */
#include "harness/support/process.h"

#include "harness/support/interrupt.h"
#include "harness/support/lifeline.h"
#include "harness/support/process_table.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WEIGHING_MILLISECONDS = 200 }; /* each time reads the whole table of processes */
enum { CHUNK_BYTES = 64 * 1024, TICK_MILLISECONDS = 50, QUOTED_LINES = 3, QUOTED_BYTES = 400 };

typedef struct {
    int fd; /* -1 once it has ended */
    FILE *sink, *echo;
    char *data;
    size_t length;
    int64_t seen;
} Capture;

typedef struct {
    pid_t pid;
    ProcessLimits limits;
    Capture out, err;
    double started, weighed;
} Watch;

static void capture_open(Capture *capture, int fd, FILE *echo) {
    fcntl(fd, F_SETFL, O_NONBLOCK);
    *capture = (Capture){.fd = fd, .echo = echo};
    capture->sink = pool_open_memstream(&capture->data, &capture->length);
}

/* Gives whether there may be more to read at once. */
static bool capture_read(Capture *capture, int64_t limit) {
    char chunk[CHUNK_BYTES];
    if (capture->fd < 0 || (limit && capture->seen > limit)) return false;
    ssize_t got = read(capture->fd, chunk, sizeof chunk);
    if (got == 0) {
        close(capture->fd);
        capture->fd = -1;
    }
    if (got <= 0) return false;
    size_t kept = limit && capture->seen + got > limit ? limit - capture->seen : got;
    capture->seen += got;
    fwrite(chunk, 1, kept, capture->sink);
    if (capture->echo && fwrite(chunk, 1, kept, capture->echo)) fflush(capture->echo);
    return true;
}

static Bytes capture_close(Pool *pool, Capture *capture, int64_t limit) {
    while (capture_read(capture, limit)) continue;
    if (capture->fd >= 0) close(capture->fd);
    fclose(capture->sink);
    Bytes bytes = {pool_copy_bytes(pool, capture->data, capture->length), capture->length};
    free(capture->data);
    return bytes;
}

/* It is left unreaped, so that its group's id cannot be given to a stranger before the group is killed. */
static bool has_exited(pid_t pid) {
    siginfo_t info = {0};
    return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == pid;
}

static bool is_too_loud(const Watch *watch) {
    return watch->limits.output && (watch->out.seen > watch->limits.output || watch->err.seen > watch->limits.output);
}

static bool is_too_big(Watch *watch, double now) {
    if (!watch->limits.memory || now - watch->weighed < WEIGHING_MILLISECONDS / 1e3) return false;
    watch->weighed = now;
    return process_table_resident_bytes(watch->pid) > watch->limits.memory;
}

static ProcessEnd await_end(Watch *watch, int exit_fd) {
    for (;;) {
        struct pollfd waits[] = {{watch->out.fd, POLLIN, 0},
                                 {watch->err.fd, POLLIN, 0},
                                 {exit_fd, POLLIN, 0},
                                 {interrupt_descriptor(), POLLIN, 0}};
        poll(waits, COUNT_OF(waits), TICK_MILLISECONDS);
        process_table_tie_escapees();
        if (waits[0].revents) capture_read(&watch->out, watch->limits.output);
        if (waits[1].revents) capture_read(&watch->err, watch->limits.output);
        double now = units_now();
        if (interrupt_signal()) return PROCESS_INTERRUPTED;
        if (is_too_loud(watch)) return PROCESS_TOO_LOUD;
        if (has_exited(watch->pid)) return PROCESS_EXITED;
        if (watch->limits.seconds && now - watch->started > watch->limits.seconds) return PROCESS_TIMED_OUT;
        if (is_too_big(watch, now)) return PROCESS_TOO_BIG;
    }
}

/* SIGKILL at once, because a JVM with a full heap ignores SIGTERM. Gives the leader's wait status. */
static int kill_group(pid_t leader) {
    int status = SIGKILL;
    kill(-leader, SIGKILL);
    kill(leader, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(leader, &status, 0));
    while (TEMP_FAILURE_RETRY(waitpid(-leader, NULL, 0)) > 0) continue;
    return status;
}

void process_kill(Process process) {
    kill_group(process.pid);
    close(process.out);
    close(process.err);
}

ProcessResult process_watch(Pool *pool, Process process, ProcessLimits limits, bool echo) {
    Watch watch = {.pid = process.pid, .limits = limits, .started = units_now(), .weighed = units_now()};
    Lifeline lifeline = lifeline_tie(-process.pid);
    capture_open(&watch.out, process.out, echo ? stdout : NULL);
    capture_open(&watch.err, process.err, echo ? stderr : NULL);
    int exit_fd = syscall(SYS_pidfd_open, process.pid, 0);
    ProcessResult result = {.end = await_end(&watch, exit_fd), .limits = limits};
    result.seconds = units_now() - watch.started;
    if (exit_fd >= 0) close(exit_fd);
    int status = kill_group(process.pid);
    lifeline_cut(lifeline);
    result.out = capture_close(pool, &watch.out, limits.output);
    result.err = capture_close(pool, &watch.err, limits.output);
    if (result.end == PROCESS_EXITED && is_too_loud(&watch)) result.end = PROCESS_TOO_LOUD;
    if (result.end == PROCESS_EXITED && WIFSIGNALED(status)) result.end = PROCESS_SIGNALLED;
    result.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    return result;
}

ProcessResult process_run(Pool *pool, const ProcessRequest *request) {
    Process process;
    int failure = process_start(pool, request, &process);
    if (!failure) return process_watch(pool, process, request->limits, request->echo);
    Bytes nothing = {pool_copy(pool, ""), 0};
    return (ProcessResult){.end = PROCESS_NOT_STARTED, .code = failure, .out = nothing, .err = nothing};
}

bool process_succeeded(const ProcessResult *result) { return result->end == PROCESS_EXITED && result->code == 0; }

const char *process_describe_end(Pool *pool, const ProcessResult *result) {
    const ProcessLimits *limits = &result->limits;
    switch (result->end) {
    case PROCESS_NOT_STARTED: return pool_format(pool, "could not be executed: %s", strerror(result->code));
    case PROCESS_EXITED: return pool_format(pool, "exited with status %d", result->code);
    case PROCESS_SIGNALLED: return pool_format(pool, "died of signal %d (%s)", result->code, strsignal(result->code));
    case PROCESS_TIMED_OUT: return pool_format(pool, "timed out after %gs and was killed", limits->seconds);
    case PROCESS_TOO_BIG:
        return pool_format(pool, "passed its memory cap of %s and was killed", text_size(pool, limits->memory));
    case PROCESS_TOO_LOUD:
        return pool_format(pool, "passed its output cap of %s and was killed", text_size(pool, limits->output));
    case PROCESS_INTERRUPTED: break;
    }
    return "was interrupted";
}

const char *process_describe_failure(Pool *pool, const ProcessResult *result) {
    const char *end = process_describe_end(pool, result);
    const char *printed = pool_format(pool, "%s\n%s", str_clip(pool, result->err.data, QUOTED_BYTES),
                                      str_clip(pool, result->out.data, QUOTED_BYTES));
    TextList lines = str_split(pool, printed, "\r\n");
    if (lines.count > QUOTED_LINES) lines.count = QUOTED_LINES;
    return lines.count ? pool_format(pool, "%s, saying: %s", end, text_join(pool, lines, " / ")) : end;
}
