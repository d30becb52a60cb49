/* results_json.h: the result model as JSON, and back. */
#pragma once

#include "reports/coverage.h"
#include "reports/results.h"

#include <jansson.h>

#define RESULTS_FILE "results.json"

json_t *results_to_json(const Results *results);

/* Fills zeroed `results`. Gives NULL, or what is wrong with the text. Either way, free results->pool.
 * If the text names coverage, results->coverage is there, and empty. */
const char *results_from_json(Results *results, const char *bytes, size_t length);

/* A new JSON string for any bytes; JSON null for NULL. */
json_t *results_json_text(const char *text);
json_t *results_json_texts(TextList list);

json_t *results_json_totals(const CoverageTotals *totals);
