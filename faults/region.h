/* region.h: the regions that an error can be laid to: the VM's own, and two that say that there is none. */
#pragma once

#include <string.h>

#include "faults/protocol.h"
#include "vm/include/spillway_jvmti.h"

typedef enum {
    REGION_STACK = SPILLWAY_REGION_STACK,
    REGION_HEAP = SPILLWAY_REGION_HEAP,
    REGION_METASPACE = SPILLWAY_REGION_METASPACE,
    REGION_PERMGEN = SPILLWAY_REGION_PERMGEN,
    REGION_DIRECT = SPILLWAY_REGION_DIRECT,
    REGION_NATIVE = SPILLWAY_REGION_NATIVE,
    REGION_COUNT = SPILLWAY_REGION_COUNT,
    REGION_NONE = REGION_COUNT, /* no region was full */
    REGION_UNKNOWN,
} Region;

static inline const char *region_name(Region region) {
    static const char *const names[] = {
        [REGION_STACK] = "stack",         [REGION_HEAP] = "heap",
        [REGION_METASPACE] = "metaspace", [REGION_PERMGEN] = "permgen",
        [REGION_DIRECT] = "direct",       [REGION_NATIVE] = "native",
        [REGION_NONE] = "none",           [REGION_UNKNOWN] = REGION_NAME_UNKNOWN,
    };
    return names[region];
}

/* One of the VM's own; REGION_UNKNOWN for any other name, and for NULL. */
static inline Region region_named(const char *name) {
    for (Region region = 0; name && region < REGION_COUNT; region++)
        if (strcmp(name, region_name(region)) == 0) return region;
    return REGION_UNKNOWN;
}
