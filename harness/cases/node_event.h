/* node_event.h: libyaml's stream of events, for the two passes over a file. */
#pragma once

#include "harness/cases/diag.h"

#include <yaml.h>

static inline void node_event_open(yaml_parser_t *yaml, Bytes text) {
    if (!yaml_parser_initialize(yaml)) pool_require(NULL);
    yaml_parser_set_input_string(yaml, (const unsigned char *)text.data, text.length);
}

/* Replaces `event`, which is zeroed at first. False for bad YAML. */
static inline bool node_event_next(yaml_parser_t *yaml, yaml_event_t *event) {
    yaml_event_delete(event);
    if (yaml_parser_parse(yaml, event)) return true;
    if (!yaml->problem) pool_require(NULL); /* libyaml describes every failure but a lack of memory */
    return false;
}

static inline void node_event_close(yaml_parser_t *yaml, yaml_event_t *event) {
    yaml_event_delete(event);
    yaml_parser_delete(yaml);
}

static inline Span node_event_span(const yaml_event_t *event) {
    yaml_mark_t start = event->start_mark, end = event->end_mark;
    return (Span){start.line + 1, start.column + 1, end.line == start.line ? end.column - start.column : 1};
}

/* The anchor that an alias names, or that a value defines; NULL if it defines none. */
static inline const char *node_event_anchor(const yaml_event_t *event) {
    switch (event->type) {
    case YAML_ALIAS_EVENT: return (const char *)event->data.alias.anchor;
    case YAML_SCALAR_EVENT: return (const char *)event->data.scalar.anchor;
    case YAML_SEQUENCE_START_EVENT: return (const char *)event->data.sequence_start.anchor;
    default: return (const char *)event->data.mapping_start.anchor;
    }
}
