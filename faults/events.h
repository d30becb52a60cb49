/* events.h: the file of events that the harness reads. Writing uses neither JNI nor the Java heap, nor any lock.
 * No event is lost in silence: if one cannot be written, the process is killed. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* False if a JVM that is still running has the file. */
bool events_open(const char *path);
double events_now(void);
/* Takes over `fields`, which may be NULL. */
void events_write(const char *kind, json_t *fields);
void events_problem(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Says so on stderr, with errno's cause, and kills the process. */
_Noreturn void events_cannot_write(const char *path);
/* Reports a problem without using memory, and kills the process. `reason` must need no escaping in JSON. */
_Noreturn void events_abandon(const char *reason);
