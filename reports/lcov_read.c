/* lcov_read.c: reads tracefiles back. Totals, and record types that it does not know, are passed over. */
#include "reports/lcov.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Pool *pool;
    Coverage *coverage;
    LcovFlavour flavour;
    const char *test;
    CoverageRecord *record; /* between SF and end_of_record */
    json_t *method_lines;   /* by name, for FNDA */
} Reader;

/* Takes a number and the comma after it. A dash is a branch that was never reached. */
static bool take_count(const char **at, int64_t *count) {
    char *end = (char *)*at + 1;
    if (**at != '-' && !isdigit((unsigned char)**at)) return false;
    *count = **at == '-' ? 0 : strtoll(*at, &end, 10);
    *at = end + (*end == ',');
    return *end == ',' || !*end;
}

static bool take_index(const char **at, uint32_t *index) {
    int64_t wide = 0;
    bool taken = take_count(at, &wide) && wide <= UINT32_MAX;
    *index = wide;
    return taken;
}

static bool read_source(Reader *reader, const char *path) {
    if (reader->record) return false;
    const char *inside = strstr(path, "/" COVERAGE_SOURCE_FOLDER); /* the folder may have moved since */
    reader->record = LIST_ADD(reader->pool, reader->coverage->records);
    reader->record->test = reader->test;
    reader->record->source = pool_copy(reader->pool, inside ? inside + 1 : path);
    json_object_clear(reader->method_lines);
    return true;
}

static bool read_method(Reader *reader, const char *at, Counter *counter) {
    if (!take_index(&at, &counter->line)) return false;
    counter->name = pool_copy(reader->pool, at);
    json_object_set_new_nocheck(reader->method_lines, at, json_integer(counter->line));
    return true;
}

static bool read_method_count(Reader *reader, const char *at, Counter *counter) {
    if (!take_count(&at, &counter->count) || !json_object_get(reader->method_lines, at)) return false;
    counter->name = pool_copy(reader->pool, at);
    counter->line = json_integer_value(json_object_get(reader->method_lines, at));
    return true;
}

static bool read_line_count(Reader *reader, const char *at, Counter *counter) {
    return take_index(&at, &counter->line) && take_count(&at, &counter->count);
}

static bool read_branch(Reader *reader, const char *at, Counter *counter) {
    return take_index(&at, &counter->line) && take_index(&at, &counter->site) && take_index(&at, &counter->outcome) &&
           take_count(&at, &counter->count);
}

static bool read_fault_site(Reader *reader, const char *at, Counter *counter) {
    if (!read_branch(reader, at, counter) || counter->outcome > COUNTER_FAULTED_HANDLER - COUNTER_ALLOCATION)
        return false;
    counter->kind += counter->outcome;
    counter->outcome = 0;
    return true;
}

static const struct {
    const char *type;
    LcovFlavour flavour;
    CounterKind kind;
    bool (*read)(Reader *reader, const char *fields, Counter *counter);
} counter_types[] = {
    {"FN", LCOV_EXECUTION, COUNTER_METHOD, read_method},
    {"FNDA", LCOV_EXECUTION, COUNTER_METHOD, read_method_count},
    {"DA", LCOV_EXECUTION, COUNTER_LINE, read_line_count},
    {"BRDA", LCOV_EXECUTION, COUNTER_BRANCH, read_branch},
    {"BRDA", LCOV_FAULTS, COUNTER_ALLOCATION, read_fault_site},
};

static bool read_line(Reader *reader, char *fields) {
    fields[strcspn(fields, "\r")] = '\0';
    const char *type = strsep(&fields, ":");
    if (strcmp(type, "end_of_record") == 0) reader->record = NULL;
    if (!fields) return !*type || *type == '#' || strcmp(type, "end_of_record") == 0;
    if (strcmp(type, "TN") == 0) reader->test = pool_copy(reader->pool, fields);
    if (strcmp(type, "SF") == 0) return read_source(reader, fields);
    for (size_t i = 0; i < sizeof counter_types / sizeof *counter_types; i++) {
        if (counter_types[i].flavour != reader->flavour || strcmp(type, counter_types[i].type) != 0) continue;
        Counter counter = {.kind = counter_types[i].kind};
        if (!reader->record || !counter_types[i].read(reader, fields, &counter)) return false;
        *LIST_ADD(reader->pool, reader->record->counters) = counter;
    }
    return true;
}

const char *lcov_read(Pool *pool, Coverage *coverage, const char *text, LcovFlavour flavour) {
    Reader reader = {pool, coverage, flavour, "", NULL, pool_require(json_object())};
    char *copy = pool_require(strdup(text)), *rest = copy;
    const char *problem = NULL;
    for (size_t number = 1; rest && !problem; number++)
        if (!read_line(&reader, strsep(&rest, "\n"))) problem = pool_format(pool, "line %zu is not valid lcov", number);
    free(copy);
    json_decref(reader.method_lines);
    return !problem && reader.record ? "the file stops in the middle of a record" : problem;
}
