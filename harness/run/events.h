/* events.h: reads the file of events that the agent wrote. docs/agent-protocol.md gives the format. */
#pragma once

#include "harness/support/disk.h"
#include "reports/json_fields.h"

#define EVENTS_DAMAGED "the agent's record of events is damaged"

/* The event at offset `at`, which moves past it; NULL after the last. A damaged one has no kind.
 * The caller releases it. */
json_t *events_next(Bytes events, size_t *at);

/* Those of one kind, in order. The caller releases the array. */
json_t *events_of_kind(Bytes events, const char *kind);
bool events_include(Bytes events, const char *kind);

static inline const char *events_kind(const json_t *event) { return text_of(event, "event"); }
