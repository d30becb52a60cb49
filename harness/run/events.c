#include "harness/run/events.h"

#include "harness/support/str.h"

#include <string.h>

json_t *events_next(Bytes events, size_t *at) {
    if (*at >= events.length) return NULL;
    const char *line = events.data + *at, *end = memchr(line, '\n', events.length - *at);
    if (!end) return NULL; /* the JVM was killed as it wrote */
    *at += end + 1 - line;
    json_t *event = json_loadb(line, end - line, JSON_ALLOW_NUL, NULL);
    return event ? event : json_null();
}

json_t *events_of_kind(Bytes events, const char *kind) {
    json_t *found = json_array(), *event;
    for (size_t at = 0; (event = events_next(events, &at)); json_decref(event))
        if (str_equal(events_kind(event), kind)) json_array_append(found, event);
    return found;
}

bool events_include(Bytes events, const char *kind) {
    json_t *found = events_of_kind(events, kind);
    bool any = json_array_size(found);
    json_decref(found);
    return any;
}
