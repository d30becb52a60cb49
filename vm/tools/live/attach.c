#include "vm/tools/live/attach.h"

#include "vm/base/text_stream.h"
#include "vm/core/options.h"
#include "vm/jvmti/agents.h"
#include "vm/jvmti/events.h"
#include "vm/threads/poller.h"
#include "vm/threads/scheduler.h"
#include "vm/tools/live/commands.h"
#include "vm/tools/live/temporary.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

/* A request is five texts that each end with NUL: the version, the operation and three arguments. */
enum { REQUEST_TEXTS = 5, MAX_REQUEST_BYTES = 16 * KIB, BAD_VERSION = 101, PATIENCE_SECONDS = 10 };

static int listener = -1;
static pid_t listening_process;

static struct sockaddr_un socket_address(const char *suffix) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/tmp/.java_pid%d%s", getpid(), suffix);
    return address;
}

/* As on HotSpot, root may attach too, as it could by becoming this user. */
static bool is_trusted(uid_t user) { return user == geteuid() || user == 0; }

/* Goes on after a call that would have blocked. False if the peer has stalled, or the call failed for good. */
static bool await_peer(Thread *t, int peer, short events, int64_t deadline) {
    if ((errno != EAGAIN && errno != EINTR) || scheduler_now(t) >= deadline) return false;
    poller_block(t, &(struct pollfd){.fd = peer, .events = events}, 1, deadline);
    return true;
}

static bool read_request(Thread *t, int peer, char buffer[MAX_REQUEST_BYTES], const char *texts[REQUEST_TEXTS]) {
    int64_t deadline = scheduler_deadline(t, PATIENCE_SECONDS * NANOS_PER_SECOND);
    size_t length = 0, start = 0;
    for (int count = 0; count < REQUEST_TEXTS;) {
        if (memchr(buffer + start, '\0', length - start)) {
            texts[count++] = buffer + start;
            start += strlen(buffer + start) + 1;
            continue;
        }
        ssize_t received = recv(peer, buffer + length, MAX_REQUEST_BYTES - length, 0);
        if (received > 0)
            length += received;
        else if (received == 0 || !await_peer(t, peer, POLLIN, deadline))
            return false;
    }
    return true;
}

static void send_all(Thread *t, int peer, const char *text, size_t length) {
    int64_t deadline = scheduler_deadline(t, 6 * PATIENCE_SECONDS * NANOS_PER_SECOND); /* it may feed a pager */
    while (length) {
        ssize_t sent = send(peer, text, length, MSG_NOSIGNAL);
        if (sent < 0 && !await_peer(t, peer, POLLOUT, deadline)) return;
        text += MAX(sent, 0);
        length -= MAX(sent, 0);
    }
}

static bool load_agent(Thread *t, FILE *out, const char *const *arguments) {
    if (strcmp(arguments[0], "instrument") == 0 && !commands_load_module(t, out, "java.instrument")) return false;
    AUTO_FREE char *error = NULL;
    jint status = agents_attach(t, arguments[0], strcmp(arguments[1], "true") == 0, arguments[2], &error);
    if (error)
        fprintf(out, "%s\n", error);
    else
        fprintf(out, "return code: %d\n", status);
    return !error;
}

static bool perform(Thread *t, FILE *out, const char *operation, const char *const *arguments) {
    if (strcmp(operation, "jcmd") == 0) return commands_run(t, out, arguments[0]);
    if (strcmp(operation, "threaddump") == 0)
        return commands_run(t, out, strchr(arguments[0], 'l') ? "Thread.print -l" : "Thread.print");
    if (strcmp(operation, "inspectheap") == 0)
        return commands_histogram(out, strcmp(arguments[0], "-all") == 0, arguments[1]);
    if (strcmp(operation, "dumpheap") == 0)
        return commands_dump_heap(out, arguments[0], strcmp(arguments[1], "-all") == 0, arguments[2]);
    if (strcmp(operation, "properties") == 0) return commands_run(t, out, "VM.system_properties");
    if (strcmp(operation, "agentProperties") == 0) return commands_agent_properties(t, out);
    if (strcmp(operation, "load") == 0) return load_agent(t, out, arguments);
    if (strcmp(operation, "datadump") == 0) return commands_run(t, out, "JVMTI.data_dump");
    fprintf(out, "Operation %s not recognized!", operation);
    return false;
}

static void answer(Thread *t, int peer) {
    AUTO_FREE char *request = checked_calloc(MAX_REQUEST_BYTES, 1);
    const char *texts[REQUEST_TEXTS];
    if (!read_request(t, peer, request, texts)) return;
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    CALLBACK_SCOPE(t, false);
    int status = strcmp(texts[0], "1") != 0 ? BAD_VERSION : perform(t, out, texts[1], texts + 2) ? JNI_OK : JNI_ERR;
    AUTO_FREE char *reply = text_stream_close(&stream);
    AUTO_FREE char *status_line = checked_format("%d\n", status);
    send_all(t, peer, status_line, strlen(status_line));
    send_all(t, peer, reply, stream.length);
}

static void serve(Thread *t, void *unused) {
    while (getpid() == listening_process) {
        int peer = accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (peer < 0) {
            /* With no descriptor to spare the socket stays readable, so then it only pauses. */
            bool is_idle = errno == EAGAIN;
            poller_block(t, &(struct pollfd){.fd = listener, .events = POLLIN}, is_idle,
                         is_idle ? CLOCK_NEVER : scheduler_deadline(t, NANOS_PER_SECOND));
            continue;
        }
        struct ucred caller;
        if (getsockopt(peer, SOL_SOCKET, SO_PEERCRED, &caller, &(socklen_t){sizeof caller}) == 0 &&
            is_trusted(caller.uid))
            answer(t, peer);
        close(peer);
    }
}

/* It gets its name only once it is private and listening, since tools connect as soon as they see that name. */
static int open_socket(void) {
    struct sockaddr_un hidden = socket_address(".tmp"), published = socket_address("");
    int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    unlink(hidden.sun_path);
    if (descriptor < 0 ||
        (fchmod(descriptor, 0600) == 0 && bind(descriptor, (struct sockaddr *)&hidden, sizeof hidden) == 0 &&
         listen(descriptor, SOMAXCONN) == 0 && rename(hidden.sun_path, published.sun_path) == 0))
        return descriptor;
    unlink(hidden.sun_path);
    close(descriptor);
    return -1;
}

static bool is_asked_in(const char *folder) {
    AUTO_FREE char *path = checked_format("%s/.attach_pid%d", folder, getpid());
    struct stat status;
    return stat(path, &status) == 0 && is_trusted(status.st_uid);
}

static bool start_listening(void) {
    static Thread *server;
    if (listener >= 0 && access(socket_address("").sun_path, F_OK) == 0) return true;
    if (listener >= 0) { /* something has cleaned the temporary folder */
        poller_forget(listener);
        close(listener);
    }
    listener = open_socket();
    if (listener < 0 || server) return listener >= 0;
    listening_process = getpid();
    temporary_remove_at_exit(socket_address("").sun_path);
    /* It has no java.lang.Thread until a command needs one, so that it can start with the heap full. */
    server = scheduler_spawn(options.stack_bytes, true, serve, NULL);
    return server != NULL;
}

bool attach_start_if_asked(void) { return (is_asked_in(".") || is_asked_in("/tmp")) && start_listening(); }
