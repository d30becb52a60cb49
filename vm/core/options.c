#include "vm/core/options.h"

#include "vm/base/text_stream.h"

#include <sched.h>
#include <string.h>

/* The count sizes thread pools and hash tables, so a seeded run must see the same one on every machine. */
enum { SEEDED_PROCESSORS = 2 };

Options options;

const char *options_property(const char *key) {
    const char *value = NULL;
    FOR_EACH (property, options.properties)
        if (strcmp(property->key, key) == 0) value = property->value;
    return value;
}

void options_set_property(const char *key, const char *value) {
    VEC_PUSH(options.properties, (Property){checked_strdup(key), checked_strdup(value)});
}

char *options_argument_line(void) {
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    FOR_EACH (argument, options.arguments) fprintf(out, argument == options.arguments.items ? "%s" : " %s", *argument);
    return text_stream_close(&stream);
}

int32_t options_processor_count(void) {
    if (options.processors > 0) return options.processors;
    if (options.deterministic) return SEEDED_PROCESSORS;
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}
