#include "harness/support/status.h"

#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

Status status_of_cause(int cause) {
    bool is_systems =
        cause == ENOSPC || cause == EDQUOT || cause == EFBIG || cause == EIO || cause == EMFILE || cause == ENFILE;
    return is_systems ? STATUS_BROKEN : STATUS_BAD_INPUT;
}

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
