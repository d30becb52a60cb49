/* observation.h: what happened in a JVM, as the agent's events tell it. */
#pragma once

#include "harness/run/job.h"

typedef enum { FAULT_AHEAD, FAULT_IN_FORCE, FAULT_LIFTED } FaultStage;

typedef struct {
    bool started, entered_main, ended;
    TextList problems;            /* why the agent could not do its job */
    const char *unsupported;      /* why this JVM has no such fault, or NULL */
    LIST(bool) in;                /* for each method of `expect.in`: it was on the error's stack */
    const char *error_base_class; /* which of the two classes below the error is, or extends */
    LIST(FaultStage) stages;      /* of each fault, at the error or else at the end */
    bool error_left_main;
    bool error_was_injected;      /* by a `fail` fault */
    const char *other_uncaught;   /* the first other throwable that ended a thread */
    const char *failed_assertion; /* the first AssertionError that ended a thread other than main */
} Observation;

/* Also fills the report's error, faults, usage and marks. */
Observation observation_read(Pool *pool, const Job *job, Bytes events, CaseReport *report);

/* An error that is known only by its class and message. */
ErrorReport *observation_error_from_message(Pool *pool, const char *class_name, const char *message);

#define OVERFLOW_CLASS "java.lang.StackOverflowError"
#define OUT_OF_MEMORY_CLASS "java.lang.OutOfMemoryError"
#define OBSERVATION_MESSAGE_ALONE "the message alone"
