/* checked.c: see checked.h. */
#include "faults/checked.h"

#include <stdarg.h>

#include "faults/events.h"

void *checked(void *memory) {
    if (!memory) events_abandon("the system refused memory to the agent");
    return memory;
}

void *checked_malloc(size_t bytes) { return checked(malloc(bytes)); }

char *checked_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(length < 0 ? NULL : text);
}
