/* region_names.h: regions, as case files spell them. */
#pragma once

#include "vm/core/hooks.h"

static inline const char *region_name(Region region) {
    static const char *const names[] = {"stack", "heap", "metaspace", "permgen", "direct", "native", "none"};
    return names[region];
}
