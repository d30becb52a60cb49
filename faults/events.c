/* events.c: each event is one appending write, so that threads cannot interleave and a kill loses nothing. */
#include "faults/events.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "faults/protocol.h"

static int file = -1;
static double opened_at;

static double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool events_open(const char *path) {
    opened_at = clock_seconds();
    file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    return file >= 0;
}

double events_now(void) { return clock_seconds() - opened_at; }

static bool write_line(const json_t *event) {
    char *line = json_dumps(event, JSON_COMPACT | JSON_REAL_PRECISION(7));
    if (!line) return false;
    size_t length = strlen(line);
    line[length++] = '\n';
    bool written = write(file, line, length) == (ssize_t)length;
    free(line);
    return written;
}

void events_write(const char *kind, json_t *fields) {
    json_t *event = json_pack("{ss sf}", "event", kind, "t", events_now());
    if (fields) json_object_update_new(event, fields);
    /* After a lost event nothing more is written: without an `end` the case cannot pass. */
    if (!write_line(event)) file = -1;
    json_decref(event);
}

void events_problem(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    events_write(EVENT_PROBLEM, json_pack("{so?}", "reason", json_vsprintf(format, arguments)));
    va_end(arguments);
}
