/* process_start.c: starts a program. posix_spawn would do, but for the signal that ends it if we are killed. */
#include "harness/support/process.h"
#include "harness/support/process_table.h"
#include "harness/support/str.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHILD_STACK_BYTES = 64 * 1024 };

typedef struct {
    TextList arguments, environment; /* each ends with NULL */
    const char *folder;
    int streams[3];
    int failure;
} Child;

static TextList clean_environment(Pool *pool) {
    const char *const *dropped =
        WORDS("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "CLASSPATH", "LC_ALL", "LANGUAGE");
    TextList environment = {0};
    for (char **entry = environ; *entry; entry++)
        if (str_index(pool_copy_bytes(pool, *entry, strcspn(*entry, "=")), dropped) < 0)
            str_add(pool, &environment, *entry);
    str_add(pool, &environment, "LC_ALL=C.UTF-8");
    str_add(pool, &environment, NULL);
    return environment;
}

/* It borrows the parent's memory until it executes, so it makes system calls and nothing else. */
static int become_program(void *argument) {
    Child *child = argument;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (int number = 1; number < SIGSYS; number++) signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int fd = 0; fd < 3; fd++) dup2(child->streams[fd], fd);
    if (chdir(child->folder) == 0)
        execvpe(child->arguments.items[0], (char *const *)child->arguments.items,
                (char *const *)child->environment.items);
    child->failure = errno;
    return EXIT_FAILURE;
}

static pid_t spawn(Pool *pool, Child *child) {
    size_t stack_bytes = CHILD_STACK_BYTES + 2 * sizeof(char *) * child->arguments.count;
    char *stack = pool_alloc(pool, stack_bytes);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t pid = clone(become_program, stack + stack_bytes, CLONE_VM | CLONE_VFORK | SIGCHLD, child);
    if (pid < 0) child->failure = errno;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (pid > 0 && child->failure) waitpid(pid, NULL, 0);
    return pid;
}

static int open_input(const char *text) {
    if (!text) return open("/dev/null", O_RDONLY | O_CLOEXEC);
    int fd = memfd_create("stdin", MFD_CLOEXEC);
    if (fd < 0 || pwrite(fd, text, strlen(text), 0) == (ssize_t)strlen(text)) return fd;
    close(fd);
    return -1;
}

static pid_t fork_or_spawn(Pool *pool, const ProcessRequest *request, Child *child) {
    pid_t pid = request->forker ? request->forker(request->forker_context, request, child->streams) : -1;
    if (pid > 0) return pid;
    child->environment = clean_environment(pool);
    str_add_all(pool, &child->arguments, request->arguments);
    str_add(pool, &child->arguments, NULL);
    return spawn(pool, child);
}

int process_start(Pool *pool, const ProcessRequest *request, Process *process) {
    return process_start_reading(pool, request, open_input(request->input), process);
}

int process_start_reading(Pool *pool, const ProcessRequest *request, int in, Process *process) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, process_table_adopt_orphans);
    Child child = {.folder = request->folder};
    int out[2] = {-1, -1}, err[2] = {-1, -1};
    if (in >= 0 && pipe2(out, O_CLOEXEC) == 0 && pipe2(err, O_CLOEXEC) == 0) {
        memcpy(child.streams, (int[]){in, out[1], err[1]}, sizeof child.streams);
        *process = (Process){fork_or_spawn(pool, request, &child), out[0], err[0]};
    } else {
        child.failure = errno;
    }
    int unneeded[] = {in, out[1], err[1], child.failure ? out[0] : -1, child.failure ? err[0] : -1};
    for (size_t i = 0; i < COUNT_OF(unneeded); i++)
        if (unneeded[i] >= 0) close(unneeded[i]);
    return child.failure;
}
