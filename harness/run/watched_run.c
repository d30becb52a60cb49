#include "harness/run/watched_run.h"

#include "harness/jvm/jdk.h"
#include "harness/support/disk.h"
#include "harness/support/interrupt.h"
#include "harness/support/lifeline.h"
#include "harness/support/place.h"
#include "harness/support/process.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GRACE_SECONDS = 5, INTERRUPT_GRACE_SECONDS = 1, POLL_MICROSECONDS = 10000 };

static bool find_next_dump(Pool *pool, const char *folder, TextList *dumps) {
    Pool scratch = {0};
    const char *path = pool_format(&scratch, "%s/%zu.hprof", folder, dumps->count + 1);
    bool found = disk_exists(path);
    if (found) str_add(pool, dumps, pool_copy(pool, path));
    pool_free(&scratch);
    return found;
}

/* A broken program often hangs after its error, and one with a full heap ignores every signal but SIGKILL. */
static int await_end(Pool *pool, pid_t child, const char *folder, bool wait, WatchedRun *run) {
    double deadline = INFINITY;
    const char *partial = disk_join(pool, folder, "partial");
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        double now = units_now();
        if (find_next_dump(pool, folder, &run->dumps) && !wait) deadline = now + GRACE_SECONDS;
        if (interrupt_signal() && deadline > now + INTERRUPT_GRACE_SECONDS) deadline = now + INTERRUPT_GRACE_SECONDS;
        if (now > deadline && (interrupt_signal() || !disk_exists(partial))) run->stopped = kill(child, SIGKILL) == 0;
        usleep(POLL_MICROSECONDS);
    }
    while (find_next_dump(pool, folder, &run->dumps)) {
    }
    return status;
}

Status watched_run(Pool *pool, TextList java_arguments, bool wait, WatchedRun *run) {
    *run = (WatchedRun){0};
    interrupt_catch();
    TextList command = jdk_builtin_command(pool);
    if (!command.count) return STATUS_BROKEN;
    const char *folder = place_temporary(), *sign = disk_join(pool, folder, "none-lost");
    if (!disk_write_text(sign, "")) return status_report(STATUS_BROKEN, "cannot write in %s: %m", folder);
    STR_ADDF(pool, &command, "-XX:SpillwayDumpRefusals=%s", folder);
    str_add_all(pool, &command, java_arguments);
    str_add(pool, &command, NULL);
    pid_t child;
    int error = posix_spawn(&child, command.items[0], NULL, NULL, (char *const *)command.items, environ);
    if (error) return status_report(STATUS_BROKEN, "cannot execute %s: %s", command.items[0], strerror(error));
    Lifeline lifeline = lifeline_tie(child);
    int status = await_end(pool, child, folder, wait, run);
    lifeline_cut(lifeline);
    run->status = WIFEXITED(status) ? WEXITSTATUS(status) : PROCESS_SIGNAL_STATUS + WTERMSIG(status);
    if (interrupt_signal() && !run->dumps.count)
        return status_report(STATUS_BROKEN, "interrupted before any region ran out");
    if (disk_exists(sign)) return STATUS_OK;
    return status_report(STATUS_BROKEN,
                         "a region ran out, but its heap dump could not be written in %s\n"
                         "help: set TMPDIR to a folder with room for the whole heap",
                         folder);
}
