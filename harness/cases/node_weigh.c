#include "harness/cases/node_weigh.h"

#include "harness/cases/node_event.h"
#include "harness/support/units.h"

enum { MOST_DEPTH = 64, MOST_VALUES = 2000000, MOST_TEXT_MIB = 256, MOST_ANCHORS = 50000 };

typedef struct {
    size_t values, bytes;
    int height;
} Weight;

/* A value that has begun and not ended. */
typedef struct {
    const char *anchor;
    Weight before; /* of the file */
    int height;    /* of its tallest part so far */
} Level;

typedef struct {
    Diag *diag;
    Pool pool;
    Table anchors;
    Weight total;
    int anchor_count, depth;
    Level levels[MOST_DEPTH + 1];
    yaml_event_t event;
} Scales;

static bool past_limit(Scales *s, int limit, const char *what) {
    diag_error(s->diag, node_event_span(&s->event), "past the limit of %d %s", limit, what);
    diag_help(s->diag, "aliases count as what they expand to; split the file, or repeat less");
    return false;
}

static bool add(Scales *s, Weight weight) {
    s->total.values += weight.values;
    s->total.bytes += weight.bytes;
    Level *level = &s->levels[s->depth];
    if (weight.height > level->height) level->height = weight.height;
    if (s->depth + weight.height > MOST_DEPTH) return past_limit(s, MOST_DEPTH, "levels of nesting");
    if (s->total.values > MOST_VALUES) return past_limit(s, MOST_VALUES, "values in a file");
    return s->total.bytes <= MOST_TEXT_MIB * MIB || past_limit(s, MOST_TEXT_MIB, "MiB of text in a file");
}

static bool begin_value(Scales *s, size_t bytes) {
    Level level = {pool_copy(&s->pool, node_event_anchor(&s->event)), .before = s->total};
    if (level.anchor && ++s->anchor_count > MOST_ANCHORS) return past_limit(s, MOST_ANCHORS, "anchors in a file");
    if (!add(s, (Weight){1, bytes, 1})) return false;
    s->levels[++s->depth] = level;
    return true;
}

static bool end_value(Scales *s) {
    Level level = s->levels[s->depth--];
    if (level.anchor) {
        Weight *weight = *table_slot(&s->pool, &s->anchors, level.anchor) = POOL_NEW(&s->pool, Weight);
        *weight =
            (Weight){s->total.values - level.before.values, s->total.bytes - level.before.bytes, level.height + 1};
    }
    return add(s, (Weight){.height = level.height + 1});
}

/* False at the end, too. */
static bool add_event(Scales *s) {
    switch (s->event.type) {
    case YAML_SCALAR_EVENT: return begin_value(s, s->event.data.scalar.length) && end_value(s);
    case YAML_SEQUENCE_START_EVENT:
    case YAML_MAPPING_START_EVENT: return begin_value(s, 0);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: return end_value(s);
    case YAML_ALIAS_EVENT: {
        const Weight *weight = *table_slot(&s->pool, &s->anchors, node_event_anchor(&s->event));
        return weight && add(s, *weight);
    }
    default: return s->event.type != YAML_STREAM_END_EVENT;
    }
}

bool node_weigh(Diag *diag) {
    Scales scales = {.diag = diag};
    size_t errors = diag->errors;
    yaml_parser_t yaml;
    node_event_open(&yaml, diag->text);
    while (node_event_next(&yaml, &scales.event) && add_event(&scales)) continue;
    node_event_close(&yaml, &scales.event);
    pool_free(&scales.pool);
    return diag->errors == errors;
}
