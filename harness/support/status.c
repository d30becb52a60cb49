#include "harness/support/status.h"

#include <stdarg.h>
#include <stdio.h>

Status status_report(Status status, const char *format, ...) {
    va_list args;
    va_start(args, format);
    flockfile(stderr);
    fputs(status == STATUS_OK ? "spillway: warning: " : "spillway: error: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    funlockfile(stderr);
    va_end(args);
    return status;
}
