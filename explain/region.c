/* region.c: the names of regions. */
#include "explain/explain.h"

#include <strings.h>

static const char *const names[EXPLAIN_REGION_COUNT] = {"unknown", "heap",  "metaspace", "direct",
                                                        "permgen", "stack", "native",    "none"};

ExplainRegion explain_region_named(const char *name) {
    for (ExplainRegion region = EXPLAIN_HEAP; name && region < EXPLAIN_REGION_COUNT; region++)
        if (strcasecmp(name, names[region]) == 0) return region;
    return EXPLAIN_UNKNOWN;
}

const char *explain_region_name(ExplainRegion region) { return names[region]; }
