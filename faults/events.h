/* events.h: the file of events that the harness reads. Writing uses neither JNI nor the Java heap, nor any lock. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

bool events_open(const char *path);
double events_now(void);
/* Takes over `fields`, which may be NULL. */
void events_write(const char *kind, json_t *fields);
void events_problem(const char *format, ...) __attribute__((format(printf, 1, 2)));
