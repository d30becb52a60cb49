/* exception_log.h: on a JVM without JVMTI, its own log of exceptions is all that shows an error that was caught. */
#pragma once

#include "harness/run/launch.h"

typedef struct {
    bool kept;                        /* false if the JVM wrote none, or too much */
    const char *class_name, *message; /* of the first memory error in it; either may be NULL */
} ExceptionLog;

/* Adds nothing for a JVM that has JVMTI, or no such log. */
void exception_log_add_flag(Pool *pool, const Vm *vm, TextList *command);

ExceptionLog exception_log_read(Pool *pool, const Launch *launch);
