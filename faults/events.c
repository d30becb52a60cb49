/* events.c: each event is one appending write, so that threads cannot interleave and a kill loses nothing. */
#include "faults/events.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "faults/protocol.h"

static int file = -1;
static char file_path[PATH_MAX];
static double opened_at;

static double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* No exit status could be told from the program's own, and in a sweep this signal stops the parent too. */
static _Noreturn void die(void) {
    raise(SIGKILL);
    abort();
}

void events_cannot_write(const char *path) {
    fprintf(stderr, AGENT_CANNOT_WRITE "%s: %m\n", path);
    die();
}

bool events_open(const char *path) {
    opened_at = clock_seconds();
    file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    snprintf(file_path, sizeof file_path, "%s", path);
    if (file >= 0 && flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
    if (file < 0 || ftruncate(file, 0) != 0) events_cannot_write(path);
    return true;
}

double events_now(void) { return clock_seconds() - opened_at; }

static void write_line(const char *line, size_t length) {
    errno = ENOSPC; /* the cause of a short write */
    if (write(file, line, length) != (ssize_t)length) events_cannot_write(file_path);
}

void events_write(const char *kind, json_t *fields) {
    json_t *event = json_pack("{ss sf}", "event", kind, "t", events_now());
    if (fields) json_object_update_new(event, fields);
    char *line = json_dumps(event, JSON_COMPACT | JSON_REAL_PRECISION(7));
    if (!line) events_abandon("an event cannot be put as JSON");
    size_t length = strlen(line);
    line[length++] = '\n';
    write_line(line, length);
    free(line);
    json_decref(event);
}

void events_abandon(const char *reason) {
    char line[256];
    snprintf(line, sizeof line, "{\"event\":\"" EVENT_PROBLEM "\",\"reason\":\"%s\"}\n", reason);
    if (file >= 0)
        write_line(line, strlen(line));
    else
        fprintf(stderr, AGENT_PREFIX "%s\n", reason);
    die();
}

void events_problem(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    events_write(EVENT_PROBLEM, json_pack("{so?}", "reason", json_vsprintf(format, arguments)));
    va_end(arguments);
}
