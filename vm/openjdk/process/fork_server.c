#include "vm/openjdk/process/fork_server.h"

#include "vm/base/prefix.h"
#include "vm/core/flags.h"
#include "vm/core/options.h"
#include "vm/exec/read_ahead.h"
#include "vm/include/spillway_fork_server.h"
#include "vm/openjdk/options/flag_arguments.h"
#include "vm/openjdk/process/command_line.h"
#include "vm/openjdk/process/program.h"
#include "vm/openjdk/process/signals.h"
#include "vm/threads/poller.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef struct {
    char text[SPILLWAY_FORK_REQUEST_BYTES];
    ssize_t length;
    int streams[SPILLWAY_FORK_STREAMS];
} Request;

static bool reply(pid_t pid) { return send(STDIN_FILENO, &pid, sizeof pid, MSG_NOSIGNAL) == sizeof pid; }

static bool receive(Request *request) {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof request->streams)];
    struct msghdr message = {.msg_iov = &(struct iovec){request->text, sizeof request->text},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    request->length = TEMP_FAILURE_RETRY(recvmsg(STDIN_FILENO, &message, 0));
    if (request->length <= 0 || message.msg_flags & (MSG_TRUNC | MSG_CTRUNC)) return false;
    const struct cmsghdr *rights = CMSG_FIRSTHDR(&message);
    if (!rights || rights->cmsg_len != CMSG_LEN(sizeof request->streams)) return false;
    memcpy(request->streams, CMSG_DATA(rights), sizeof request->streams);
    return !request->text[request->length - 1];
}

/* As fork, but the child is our parent's. The kernel renews libc's copy of the thread's id, as it does for fork. */
static pid_t fork_sibling(void) {
    pid_t *thread_id;
    if (prctl(PR_GET_TID_ADDRESS, &thread_id) != 0) return -1;
    long flags = CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD;
    return (pid_t)syscall(SYS_clone, flags, NULL, NULL, thread_id, 0);
}

static void close_streams(const Request *request) {
    for (int i = 0; i < SPILLWAY_FORK_STREAMS; i++) close(request->streams[i]);
}

/* The server runs no Java, so a signal that it was sent would be handled by each of its forks. */
static void take_over_process(const Request *request, const char *folder) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    bool is_fit = !signals_are_pending() && chdir(folder) == 0;
    if (!reply(is_fit ? getpid() : -1) || !is_fit) _exit(1);
    for (int i = 0; i < SPILLWAY_FORK_STREAMS; i++) dup2(request->streams[i], i);
    close_streams(request);
    poller_renew();
    command_line_finish_with(request->text, request->length);
}

static char *after_word(char *word) { return word + strlen(word) + 1; }

/* Gives the word after them. */
static char *take_flags(char *word, const char *end) {
    for (const char *setting; word < end && (setting = after_prefix(word, "-XX:")); word = after_word(word)) {
        if (!flag_arguments_apply(setting)) exit(1);
        VEC_PUSH(options.arguments, checked_strdup(word));
    }
    return word;
}

static ProgramWords take_program(Request *request) {
    char *end = request->text + request->length, *option = take_flags(request->text, end);
    char *class_path = option < end && strcmp(option, "-cp") == 0 ? after_word(option) : end;
    char *command = class_path < end ? after_word(class_path) : end;
    if (command == end) fatal("a request to fork lacks a class path or a main class");
    ProgramWords words = {0};
    for (char *word = command; word < end; word = after_word(word)) VEC_PUSH(words, checked_strdup(word));
    for (char *c = command; c + 1 < end; c++)
        if (!*c) *c = ' ';
    options_set_property("java.class.path", class_path);
    options_set_property("sun.java.command", command);
    return words;
}

ProgramWords fork_server_serve(void) {
    AUTO_FREE char *folder = getcwd(NULL, 0);
    AUTO_FREE Request *request = checked_calloc(1, sizeof *request);
    if (!program_is_withheld() || !folder || !reply(0))
        fatal(SPILLWAY_FORK_SERVER_FLAG " needs a seed, a working folder, a socket as its input, and no main module");
    flag_set(FLAG_ROW(SpillwayForkServer), false, FLAG_BY_DEFAULT);
    command_line_keep_before(SPILLWAY_FORK_SERVER_FLAG);
    for (pid_t child = 0; child >= 0 && receive(request);) {
        read_ahead_after_child(current_thread);
        read_ahead_before_fork();
        if ((child = fork_sibling()) == 0) {
            read_ahead_in_child();
            take_over_process(request, folder);
            return take_program(request);
        }
        close_streams(request);
    }
    _exit(0);
}
