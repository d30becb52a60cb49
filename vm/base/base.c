#include "vm/base/base.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool fatal_out_of_memory_kills;

void fatal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("Spillway VM: internal error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

void fatal_out_of_memory(const char *purpose, size_t bytes) {
    fprintf(stderr, "There is insufficient memory for the Java Runtime Environment to continue.\n");
    if (bytes)
        fprintf(stderr, "The system refused %zu bytes for %s.\n", bytes, purpose);
    else
        fprintf(stderr, "The system refused memory for %s.\n", purpose);
    if (fatal_out_of_memory_kills) raise(SIGKILL);
    _exit(1);
}

void fatal_if_out_of_memory(const char *purpose, size_t bytes) {
    if (errno == ENOMEM) fatal_out_of_memory(purpose, bytes);
}

static void *require(void *block, size_t bytes) {
    if (!block) fatal_out_of_memory("the VM's own data", bytes);
    return block;
}

void *checked_calloc(size_t count, size_t size) { return require(calloc(MAX(count, 1), size), count * size); }

void *checked_realloc(void *block, size_t bytes) { return require(realloc(block, MAX(bytes, 1)), bytes); }

char *checked_strdup(const char *text) { return require(strdup(text), strlen(text) + 1); }

char *checked_format_list(const char *format, va_list arguments) {
    char *text;
    return require(vasprintf(&text, format, arguments) < 0 ? NULL : text, strlen(format));
}

char *checked_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = checked_format_list(format, arguments);
    va_end(arguments);
    return text;
}

void free_pointee(void *pointer_variable) { free(*(void **)pointer_variable); }
