#include "harness/run/fork_server.h"

#include "harness/support/interrupt.h"
#include "harness/support/str.h"
#include "vm/include/spillway_fork_server.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { REPLY_MILLISECONDS = 30 * 1000 };

/* Gives -1 if none came, or if the server printed something: that would be missing from each program's own output. */
static pid_t await_reply(const ForkServer *server) {
    struct pollfd waits[] = {{server->socket, POLLIN, 0},
                             {server->process.out, POLLIN, 0},
                             {server->process.err, POLLIN, 0},
                             {interrupt_descriptor(), POLLIN, 0}};
    bool is_booting = server->state == FORK_SERVER_UNSTARTED;
    int ready = TEMP_FAILURE_RETRY(poll(waits, is_booting ? COUNT_OF(waits) : 1, REPLY_MILLISECONDS));
    pid_t pid;
    return ready == 1 && recv(server->socket, &pid, sizeof pid, MSG_DONTWAIT) == sizeof pid ? pid : -1;
}

static void start(ForkServer *server, const ProcessRequest *first, size_t boot_words) {
    Pool pool = {0};
    ProcessRequest request = {.folder = first->folder};
    str_add_all(&pool, &request.arguments, (TextList){first->arguments.items, boot_words, 0});
    str_add_words(&pool, &request.arguments, WORDS(SPILLWAY_FORK_SERVER_FLAG, "-cp", ".", "Main"));
    int ends[2];
    bool started = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0;
    if (started) {
        server->socket = ends[0];
        started = process_start_reading(&pool, &request, ends[1], &server->process) == 0;
        if (!started) close(server->socket);
    }
    pool_free(&pool);
    bool booted = started && await_reply(server) == 0;
    server->state = started ? FORK_SERVER_READY : FORK_SERVER_STOPPED;
    if (!booted) fork_server_stop(server);
}

static bool send_program(const ForkServer *server, TextList words, const int *streams) {
    char text[SPILLWAY_FORK_REQUEST_BYTES], *end = text;
    FOR_EACH (word, words)
        if (!(end = memccpy(end, *word, 0, text + sizeof text - end))) return false;
    size_t stream_bytes = SPILLWAY_FORK_STREAMS * sizeof *streams;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(SPILLWAY_FORK_STREAMS * sizeof *streams)] = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){text, end - text},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    struct cmsghdr *rights = CMSG_FIRSTHDR(&message);
    *rights = (struct cmsghdr){.cmsg_len = CMSG_LEN(stream_bytes), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(rights), streams, stream_bytes);
    return sendmsg(server->socket, &message, MSG_NOSIGNAL) > 0;
}

pid_t fork_server_fork(void *fork_request, const ProcessRequest *request, const int *streams) {
    const ForkRequest *wanted = fork_request;
    ForkServer *server = wanted->server;
    if (server->state == FORK_SERVER_UNSTARTED) start(server, request, wanted->boot_words);
    size_t first = wanted->boot_words;
    TextList program = {request->arguments.items + first, request->arguments.count - first, 0};
    if (server->state != FORK_SERVER_READY || !send_program(server, program, streams)) return -1;
    pid_t pid = await_reply(server);
    if (pid > 0) return pid;
    fork_server_stop(server);
    return -1;
}

void fork_server_stop(ForkServer *server) {
    if (server->state == FORK_SERVER_READY) {
        close(server->socket);
        process_kill(server->process);
    }
    server->state = FORK_SERVER_STOPPED;
}
