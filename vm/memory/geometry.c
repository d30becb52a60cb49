#include "vm/memory/geometry.h"

#include "vm/base/lowmem.h"
#include "vm/core/flags.h"
#include "vm/core/log.h"
#include "vm/core/options.h"

#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SMALLEST_YOUNG = 3 * GENERATION_GRAIN };
/* A seeded run must not depend on the machine that it runs on. */
#define SEEDED_MEMORY (16 * GIB)

static size_t down(size_t bytes) { return ALIGN_DOWN(bytes, GENERATION_GRAIN); }
static size_t clamp(size_t value, size_t least, size_t greatest) { return MIN(MAX(value, least), greatest); }
static size_t young_share(size_t heap) { return MAX(down(heap / (FLAG(NewRatio) + 1)), GENERATION_GRAIN); }

size_t geometry_survivor_bytes(size_t young_bytes) {
    return MAX(down(young_bytes / (FLAG(SurvivorRatio) + 2)), GENERATION_GRAIN);
}

size_t geometry_eden_bytes(size_t young_bytes) { return young_bytes - 2 * geometry_survivor_bytes(young_bytes); }

static size_t container_limit(void) {
    FILE *file = FLAG(UseContainerSupport) ? fopen("/sys/fs/cgroup/memory.max", "re") : NULL;
    if (!file) return SIZE_MAX;
    char line[32];
    size_t limit = fgets(line, sizeof line, file) ? strtoull(line, NULL, 10) : 0;
    fclose(file);
    return limit ? limit : SIZE_MAX;
}

size_t geometry_physical_memory(void) {
    if (options.deterministic) return SEEDED_MEMORY;
    size_t limit = container_limit(), installed = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    return MIN(limit, installed);
}

/* Each percentage has an older flag, which gives a divisor. */
static size_t share(size_t bytes, const Flag *percentage, const Flag *divisor) {
    if (divisor->given && !percentage->given) return bytes / divisor->number;
    return (size_t)((double)bytes * flag_real(percentage) / 100);
}

/* Under `ulimit -v`, half is left for all else. */
static size_t largest_default_heap(void) {
    struct rlimit address_space = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &address_space);
    return MIN((HEAP_CEILING - lowmem_end()) / 8 * 7, address_space.rlim_cur / 2);
}

static void default_heap_sizes(void) {
    size_t memory = FLAG(MaxRAM);
    if (!FLAG_GIVEN(MaxRAM)) memory = clamp(geometry_physical_memory(), 0, memory);
    if (!FLAG_GIVEN(MaxHeapSize)) {
        size_t most = share(memory, FLAG_ROW(MinRAMPercentage), FLAG_ROW(MinRAMFraction));
        if (most >= FLAG(MaxHeapSize))
            most = MAX(share(memory, FLAG_ROW(MaxRAMPercentage), FLAG_ROW(MaxRAMFraction)), FLAG(MaxHeapSize));
        most = clamp(largest_default_heap(), 0, most);
        FLAG_CHOOSE(MaxHeapSize, MAX(most, MAX(FLAG(InitialHeapSize), FLAG(MinHeapSize))));
    }
    size_t least = MIN(FLAG(OldSize) + FLAG(NewSize), FLAG(MaxHeapSize));
    if (!FLAG(InitialHeapSize))
        FLAG_CHOOSE(InitialHeapSize, clamp(share(memory, FLAG_ROW(InitialRAMPercentage), FLAG_ROW(InitialRAMFraction)),
                                           MAX(least, FLAG(MinHeapSize)), FLAG(MaxHeapSize)));
    if (!FLAG(MinHeapSize)) FLAG_CHOOSE(MinHeapSize, MIN(least, FLAG(InitialHeapSize)));
}

static const char *check_heap_sizes(void) {
    if (FLAG(InitialHeapSize) > FLAG(MaxHeapSize))
        return "Initial heap size set to a larger value than the maximum heap size";
    if (FLAG(MinHeapSize) > FLAG(MaxHeapSize)) return "Incompatible minimum and maximum heap sizes specified";
    if (FLAG(MaxHeapSize) < 2 * MIB) return "Too small maximum heap";
    if (FLAG(InitialHeapSize) < MIB) return "Too small initial heap";
    if (FLAG(MinHeapSize) < MIB) return "Too small minimum heap";
    if (FLAG(MinHeapSize) > FLAG(InitialHeapSize)) return "Incompatible minimum and initial heap sizes specified";
    if (FLAG(MaxHeapSize) > HEAP_CEILING - lowmem_end())
        return "Could not reserve enough space for object heap: this VM's heap is limited to just under 28 GiB";
    if (FLAG(NewRatio) < 1) return "Invalid young gen ratio specified";
    return NULL;
}

typedef struct {
    size_t heap, first_heap, least_heap;
    size_t young, first_young; /* `young` is 0 until it is given or chosen */
    size_t first_old;
} Sizes;

/* Each generation needs room for the other. */
static void bound_requests(Sizes *sizes) {
    if (FLAG_GIVEN(NewSize) && sizes->first_young >= sizes->first_heap) {
        log_line(LOG_WARNING, "gc,ergo", "NewSize was set larger than initial heap size, will use initial heap size.");
        sizes->first_young = sizes->first_heap - GENERATION_GRAIN;
    }
    sizes->first_young = clamp(down(sizes->first_young), SMALLEST_YOUNG, sizes->heap - GENERATION_GRAIN);
    if (FLAG_GIVEN(MaxNewSize)) {
        sizes->young = clamp(down(FLAG(MaxNewSize)), sizes->first_young, sizes->heap - GENERATION_GRAIN);
        if (FLAG(MaxNewSize) >= sizes->heap)
            log_line(LOG_WARNING, "gc,ergo",
                     "MaxNewSize (%zuk) is equal to or greater than the entire heap (%zuk).  A new max generation size "
                     "of %zuk will be used.",
                     FLAG(MaxNewSize) / KIB, sizes->heap / KIB, sizes->young / KIB);
    }
    sizes->first_old = MAX(down(sizes->first_old), GENERATION_GRAIN);
    if (FLAG_GIVEN(OldSize) && FLAG_ROW(MaxHeapSize)->origin == FLAG_BY_DEFAULT)
        sizes->heap = sizes->first_heap = ALIGN_UP(sizes->first_old + sizes->first_old / FLAG(NewRatio), HEAP_GRAIN);
}

static void fit_requests_in_heap(Sizes *sizes) {
    size_t both = sizes->first_young + sizes->first_old;
    if (both > sizes->heap && FLAG_GIVEN(MaxHeapSize)) {
        double scale = (double)sizes->heap / (double)both;
        sizes->first_young = MAX(down((size_t)((double)sizes->first_young * scale)), SMALLEST_YOUNG);
        sizes->first_old = sizes->heap - sizes->first_young;
    } else if (both > sizes->heap) {
        sizes->heap = ALIGN_UP(both, HEAP_GRAIN);
    }
    if (!FLAG_GIVEN(OldSize) || FLAG_GIVEN(NewSize) || sizes->first_old >= sizes->first_heap) return;
    size_t rest = sizes->first_heap - sizes->first_old;
    if (rest >= SMALLEST_YOUNG && (!sizes->young || rest <= sizes->young)) sizes->first_young = rest;
}

/* How small young may be made for the sake of OldSize. */
static size_t least_young(const Sizes *sizes) {
    if (sizes->heap == sizes->first_heap) return sizes->heap == sizes->least_heap ? sizes->young : SMALLEST_YOUNG;
    return FLAG_GIVEN(NewSize) ? MIN(sizes->first_young, sizes->least_heap - GENERATION_GRAIN) : SMALLEST_YOUNG;
}

static void divide_heap(Sizes *sizes) {
    if (!sizes->young) sizes->young = MAX(young_share(sizes->heap), sizes->first_young);
    if (sizes->heap == sizes->first_heap) {
        if (FLAG_GIVEN(NewSize)) sizes->young = sizes->first_young;
        sizes->first_young = sizes->young;
    } else if (FLAG_GIVEN(NewSize)) {
        sizes->first_young = MIN(sizes->young, MIN(sizes->first_young, sizes->first_heap - GENERATION_GRAIN));
    } else {
        sizes->first_young = clamp(young_share(sizes->first_heap), sizes->first_young, sizes->young);
    }
    size_t old = FLAG_GIVEN(OldSize) ? sizes->first_old : sizes->first_heap - sizes->first_young;
    old = MIN(old, sizes->heap - sizes->young);
    if (old + sizes->first_young != sizes->first_heap) {
        log_line(LOG_WARNING, "gc,ergo",
                 "Inconsistency between generation sizes and heap size, resizing the generations to fit the heap.");
        sizes->first_young = clamp(sizes->first_heap - MIN(old, sizes->first_heap), least_young(sizes), sizes->young);
    }
    sizes->first_old = sizes->first_heap - sizes->first_young;
}

const char *geometry_settle_flags(void) {
    default_heap_sizes();
    const char *error = check_heap_sizes();
    if (error) return error;
    Sizes sizes = {.heap = ALIGN_UP(FLAG(MaxHeapSize), HEAP_GRAIN),
                   .first_heap = ALIGN_UP(FLAG(InitialHeapSize), HEAP_GRAIN),
                   .least_heap = ALIGN_UP(FLAG(MinHeapSize), HEAP_GRAIN),
                   .first_young = FLAG(NewSize),
                   .first_old = FLAG(OldSize)};
    bound_requests(&sizes);
    fit_requests_in_heap(&sizes);
    divide_heap(&sizes);
    FLAG_CHOOSE(MaxHeapSize, sizes.heap);
    FLAG_CHOOSE(InitialHeapSize, sizes.first_heap);
    FLAG_CHOOSE(MinHeapSize, sizes.least_heap);
    FLAG_CHOOSE(MaxNewSize, sizes.young);
    FLAG_CHOOSE(NewSize, sizes.first_young);
    FLAG_CHOOSE(OldSize, sizes.first_old);
    return NULL;
}
