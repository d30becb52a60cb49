#include "vm/openjdk/options/complaint.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

bool complaint_refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    return false;
}

bool complaint_refuse_on_stdout(const char *message) {
    puts(message);
    fflush(stdout);
    return false;
}

void complaint_warn(const char *message) { fprintf(stderr, "Spillway VM warning: %s\n", message); }

void complaint_fail_to_start(const char *reason) {
    printf("Error occurred during initialization of VM\n%s\n", reason);
    fflush(stdout);
    _exit(1);
}
