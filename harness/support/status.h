/* status.h: the exit statuses, and the message that goes with a bad one. */
#pragma once

typedef enum {
    STATUS_OK = 0,
    STATUS_FAILED = 1,    /* a case failed or errored */
    STATUS_BAD_INPUT = 2, /* bad usage or input, or nothing was run */
    STATUS_BROKEN = 3     /* Spillway itself or its environment is broken */
} Status;

/* For a folder of the user's choosing that cannot be used: whose fault this errno is. */
Status status_of_cause(int cause);

/* Prints "spillway: error: MESSAGE" on stderr and gives `status` back. With STATUS_OK, it is a warning. */
Status status_report(Status status, const char *format, ...) __attribute__((format(printf, 2, 3)));
