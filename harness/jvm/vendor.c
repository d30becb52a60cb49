#include "harness/jvm/vendor.h"

#include "harness/support/str.h"

#include <string.h>

#define METASPACE_FLAG "-XX:MaxMetaspaceSize="
#define PERMGEN_FLAG "-XX:MaxPermSize="
#define DIRECT_FLAG "-XX:MaxDirectMemorySize="
#define UNLOCK "-XX:+UnlockExperimentalVMOptions"
#define SERIAL \
    { "serial", "-XX:+UseSerialGC", NULL, 0 }
#define HOTSPOT_STEADYING \
    {"-XX:-UsePerfData", 0, false}, {"-Xlog:jvmti=off", 9, false}, { "-XX:-UseGCOverheadLimit", 0, true }

static const char *const usual_limits[LIMIT_COUNT] = {
    [LIMIT_HEAP] = "-Xmx",          [LIMIT_YOUNG] = "-Xmn",
    [LIMIT_STACK] = "-Xss",         [LIMIT_METASPACE] = METASPACE_FLAG,
    [LIMIT_PERMGEN] = PERMGEN_FLAG, [LIMIT_DIRECT] = DIRECT_FLAG,
};

/* OpenJ9 keeps classes in native memory, which no flag bounds. */
static const char *const openj9_limits[LIMIT_COUNT] = {
    [LIMIT_HEAP] = "-Xmx",
    [LIMIT_YOUNG] = "-Xmn",
    [LIMIT_STACK] = "-Xss",
    [LIMIT_DIRECT] = DIRECT_FLAG,
};

const Collector vendor_hotspot_collectors[] = {
    SERIAL,
    {"parallel", "-XX:+UseParallelGC", NULL, 0},
    {"g1", "-XX:+UseG1GC", NULL, 0},
    {"cms", "-XX:+UseConcMarkSweepGC", NULL, 13},
    {"zgc", "-XX:+UseZGC", UNLOCK, 0},
    {"shenandoah", "-XX:+UseShenandoahGC", UNLOCK, 0},
    {"epsilon", "-XX:+UseEpsilonGC", UNLOCK, 0},
    {0},
};
static const Collector builtin_collectors[] = {SERIAL, {0}};
static const Collector openj9_collectors[] = {{"gencon", NULL, NULL, 0}, {"epsilon", "-Xgcpolicy:nogc", NULL, 0}, {0}};
static const Collector unknown_collectors[] = {{"its own", NULL, NULL, 0}, {0}};

/* Escape analysis can remove the very allocation that should fail. */
static const SteadyingFlag server_steadying[] = {HOTSPOT_STEADYING, {"-XX:-DoEscapeAnalysis", 0, false}, {0}};
static const SteadyingFlag hotspot_steadying[] = {HOTSPOT_STEADYING, {0}};
static const SteadyingFlag openj9_steadying[] = {{"-Xdump:none", 0, false}, {0}};
static const SteadyingFlag no_steadying[] = {{0}};

#define HOTSPOT(title_, signature_, steadying_, ...)                                                   \
    {                                                                                                  \
        .title = title_, .signature = signature_, .names = WORDS(__VA_ARGS__), .limits = usual_limits, \
        .collectors = vendor_hotspot_collectors, .steadying = steadying_                               \
    }

/* The first whose signature matches wins. */
static const Vendor vendors[] = {
    {.title = "Spillway",
     .signature = "Spillway",
     .names = WORDS("builtin"),
     .limits = usual_limits,
     .collectors = builtin_collectors,
     .steadying = no_steadying,
     .seed_flag = "-XX:SpillwaySeed=",
     .refuses_requests = true,
     .inspects = true},
    {.title = "OpenJ9",
     .signature = "J9",
     .names = WORDS("openj9", "stock"),
     .limits = openj9_limits,
     .collectors = openj9_collectors,
     .steadying = openj9_steadying,
     .untested = true},
    HOTSPOT("HotSpot Zero", "Zero VM", hotspot_steadying, "zero", "hotspot", "stock"),
    HOTSPOT("HotSpot", "Server VM", server_steadying, "hotspot", "stock"),
    HOTSPOT("HotSpot", "Client VM", hotspot_steadying, "hotspot", "stock"),
    HOTSPOT("HotSpot", "Minimal VM", hotspot_steadying, "hotspot", "stock"),
    {.title = "unknown",
     .signature = "",
     .names = WORDS("stock"),
     .limits = usual_limits,
     .collectors = unknown_collectors,
     .steadying = no_steadying,
     .untested = true},
};

static const struct {
    const char *part, *region;
} messages[] = {
    {"Java heap space", "heap"},
    {"GC overhead limit exceeded", "heap"},
    {"Metaspace", "metaspace"},
    {"Compressed class space", "metaspace"},
    {"PermGen space", "permgen"},
    {"irect buffer memory", "direct"},
    {"unable to create", "native"},
    {"Unable to allocate", "native"},
    {"Failed to create a thread", "native"}, /* OpenJ9 */
    {"native memory exhausted", "native"},   /* OpenJ9 */
    {"exceeds VM limit", "none"},
    {"exceeds implementation limit", "none"},
    {"too large", "none"},
};

const StopHook vendor_stop_hooks[] = {
    {"-XX:+ExitOnOutOfMemoryError", "Terminating due to java.lang.OutOfMemoryError: "},
    {"-XX:+CrashOnOutOfMemoryError", "Aborting due to java.lang.OutOfMemoryError: "},
    {0},
};

const char *const vendor_heap_flags[] = {"-Xmx", "-XX:MaxHeapSize=", NULL};
const char *const vendor_heap_share_flags[] = {"-XX:MaxRAM", "-XX:MinRAM", NULL};
const char *const vendor_initial_heap_flags[] = {"-Xms", "-XX:InitialHeapSize=", NULL};
const char *const vendor_class_memory_flags[] = {METASPACE_FLAG, PERMGEN_FLAG, NULL};
const char *const vendor_direct_memory_flags[] = {DIRECT_FLAG, NULL};

const Vendor *vendor_identify(const char *vm_name) {
    const Vendor *vendor = vendors;
    while (!strstr(vm_name, vendor->signature)) vendor++;
    return vendor;
}

const char *vendor_region_of_message(const char *message) {
    for (size_t i = 0; message && i < COUNT_OF(messages); i++)
        if (strstr(message, messages[i].part)) return messages[i].region;
    return NULL;
}
