#include "vm/memory/metaspace.h"

#include "vm/core/flags.h"
#include "vm/memory/collector.h"
#include "vm/memory/gate.h"
#include "vm/memory/out_of_memory.h"
#include "vm/memory/spaces.h"

/* HotSpot gives each loader first chunks of these sizes, however little it defines. Charging the same makes a leak of
 * loaders fill metaspace, and not the heap, where it does so there. */
enum { LOADER_CHUNKS = 6 * KIB, REFLECTION_CHUNKS = 3 * KIB, HIDDEN_CLASS_CHUNKS = 2 * KIB };
enum {
    ARCHIVE_BYTES = 4 * MIB, /* of the JDK's own classes are free, as those in HotSpot's class-data archive are */
    COMMIT_GRAIN = 64 * KIB,
    LEAST_CLASS_SPACE = 16 * MIB,
};

typedef struct {
    size_t bytes, class_space_bytes;
    size_t image_bytes, image_class_space_bytes; /* the parts of those that are the JDK's */
    size_t spare_bytes;                          /* unused in loaders' first chunks */
} Ledger;

static Ledger ledger;
static size_t threshold;

static size_t limit(void) { return metaspace_is_permgen() ? FLAG(MaxPermSize) : FLAG(MaxMetaspaceSize); }
static size_t class_space_limit(void) { return ALIGN_UP(FLAG(CompressedClassSpaceSize), LEAST_CLASS_SPACE); }
static size_t first_threshold(void) {
    return MIN(metaspace_is_permgen() ? FLAG(PermSize) : FLAG(MetaspaceSize), limit());
}

void metaspace_init(void) { threshold = first_threshold(); }

static size_t archived(size_t image_bytes, size_t allowance) {
    return FLAG(UseSharedSpaces) && !metaspace_is_permgen() ? MIN(image_bytes, allowance) : 0;
}

static size_t used(const Ledger *sums) {
    return sums->bytes - archived(sums->image_bytes, ARCHIVE_BYTES) + space_used(&spaces.perm);
}

static size_t class_space_used(const Ledger *sums) {
    size_t bytes = sums->class_space_bytes - archived(sums->image_class_space_bytes, ARCHIVE_BYTES / 4);
    return MIN(bytes, used(sums));
}

static size_t charged(const Ledger *sums) { return used(sums) + sums->spare_bytes; }
size_t metaspace_charged_bytes(void) { return charged(&ledger); }

static size_t spare_of(const Loader *owner, size_t bytes) {
    if (!bytes || !owner->first_chunk_bytes) return 0;
    return owner->first_chunk_bytes - MIN(bytes, owner->first_chunk_bytes);
}

static uint32_t first_chunks_of(const Loader *owner) {
    if (metaspace_is_permgen() || !owner->object || !*owner->object) return 0;
    if (owner->holds_one_hidden_class) return HIDDEN_CLASS_CHUNKS;
    if (owner->permanent) return 0;
    return loader_is_for_reflection(owner) ? REFLECTION_CHUNKS : LOADER_CHUNKS;
}

/* The ledger as it would be with this block added (`sign` 1) or taken away (-1). `owner` is NULL for strings. */
static Ledger ledger_with(const Loader *owner, MetaspaceRequest request, size_t sign) {
    Ledger sums = ledger;
    sums.bytes += sign * request.bytes;
    sums.class_space_bytes += sign * request.class_space_bytes;
    if (request.from_image) {
        sums.image_bytes += sign * request.bytes;
        sums.image_class_space_bytes += sign * request.class_space_bytes;
    }
    if (owner)
        sums.spare_bytes +=
            spare_of(owner, owner->metaspace_bytes + sign * request.bytes) - spare_of(owner, owner->metaspace_bytes);
    return sums;
}

static void book(Loader *owner, MetaspaceRequest request, size_t sign) {
    ledger = ledger_with(owner, request, sign);
    owner->metaspace_bytes += sign * request.bytes;
    owner->class_space_bytes += sign * request.class_space_bytes;
}

static const char *region_message(void) { return metaspace_is_permgen() ? "PermGen space" : "Metaspace"; }

/* The error's message, or NULL if the request fits under `bound`. What is already over it may still take what is free.
 */
static const char *shortage(const Loader *owner, MetaspaceRequest request, size_t bound) {
    Ledger sums = ledger_with(owner, request, 1);
    if (charged(&sums) > MAX(bound, charged(&ledger)) || !lowmem_has_room(request.bytes)) return region_message();
    if (!metaspace_is_permgen() && class_space_used(&sums) > class_space_limit()) return "Compressed class space";
    return NULL;
}

static const char *make_room(const Loader *owner, MetaspaceRequest request) {
    if (!shortage(owner, request, threshold)) return NULL;
    collector_run_full(metaspace_is_permgen() ? "Permanent Generation Full" : "Metadata GC Threshold", false);
    if (shortage(owner, request, limit())) collector_run_full("Metadata GC Clear Soft References", true);
    const char *message = shortage(owner, request, limit());
    if (!message) threshold = MIN(MAX(threshold, charged(&ledger) + request.bytes + 4 * COMMIT_GRAIN), limit());
    return message;
}

static bool admit(Thread *t, const Loader *owner, MetaspaceRequest request) {
    bool admitted = !request.is_definition || gate_admits(t, metaspace_region(), request.bytes);
    collector_stress();
    const char *message = admitted ? make_room(owner, request) : region_message();
    if (message) out_of_memory_refuse(t, metaspace_region(), request.bytes, !admitted, message);
    return !message;
}

bool metaspace_charge(Thread *t, Loader *owner, MetaspaceRequest request) {
    if (!owner->metaspace_bytes) owner->first_chunk_bytes = first_chunks_of(owner);
    if (!admit(t, owner, request)) return false;
    book(owner, request, 1);
    if (pools_after_growth) pools_after_growth();
    return true;
}

void *metaspace_alloc(Thread *t, Loader *owner, MetaspaceRequest request) {
    return metaspace_charge(t, owner, request) ? lowmem_alloc(request.bytes) : NULL;
}

void metaspace_free(Loader *owner, void *block, MetaspaceRequest request) {
    book(owner, request, (size_t)-1);
    lowmem_free(block, request.bytes);
}

Object *metaspace_alloc_objects(Thread *t, size_t bytes) {
    return admit(t, NULL, (MetaspaceRequest){.bytes = bytes}) ? space_take(&spaces.perm, bytes) : NULL;
}

void metaspace_adjust_threshold(void) {
    size_t wanted = charged(&ledger) * 100 / (100 - FLAG(MinMetaspaceFreeRatio));
    threshold = MIN(MAX(wanted, first_threshold()), limit());
}

static PoolUsage usage_of(size_t used_bytes, size_t charged_bytes, size_t most) {
    size_t committed = MAX(MIN(ALIGN_UP(charged_bytes, COMMIT_GRAIN), most), charged_bytes);
    return (PoolUsage){0, (int64_t)used_bytes, (int64_t)committed, most > INT64_MAX ? -1 : (int64_t)most};
}

PoolUsage metaspace_usage(void) {
    if (!metaspace_is_permgen()) return usage_of(used(&ledger), charged(&ledger), limit());
    PoolUsage usage = usage_of(used(&ledger), MAX(threshold, used(&ledger)), limit());
    usage.initial = (int64_t)first_threshold();
    return usage;
}

PoolUsage metaspace_class_usage(void) {
    return usage_of(class_space_used(&ledger), class_space_used(&ledger), class_space_limit());
}
