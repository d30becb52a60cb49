#include "vm/memory/weak.h"

#include "vm/base/vec.h"
#include "vm/core/flags.h"
#include "vm/core/hooks.h"
#include "vm/core/log.h"
#include "vm/memory/intern.h"

Object *weak_pending_list;

typedef struct {
    HeapRef reference, referent;
} Discovery;

static VEC(Discovery) discovered[STRENGTH_PHANTOM + 1];
static const Tracer *tracer; /* NULL once discovery is over */
static int64_t soft_clock;   /* milliseconds, as of the last collection */
static int64_t soft_lifetime, free_mebibytes = INT32_MAX;

void weak_begin(const Tracer *new_tracer, bool clear_soft) {
    tracer = new_tracer;
    soft_lifetime = clear_soft ? -1 : free_mebibytes * (int64_t)FLAG(SoftRefLRUPolicyMSPerMB);
}

static bool counts_as_strong(const Object *reference, Strength strength) {
    if (strength == STRENGTH_FINAL) return object_get_ref(reference, known.reference_next) != NULL;
    if (strength != STRENGTH_SOFT) return strength == STRENGTH_STRONG;
    return soft_lifetime >= 0 && soft_clock - FIELD(int64_t, reference, known.soft_timestamp) <= soft_lifetime;
}

void weak_discover(Object *reference) {
    HeapRef *referent = &FIELD(HeapRef, reference, known.reference_referent);
    Strength strength = object_class(reference)->strength;
    if (!tracer || !*referent || counts_as_strong(reference, strength)) return;
    VEC_PUSH(discovered[strength], (Discovery){ref_encode(reference), *referent});
    *referent = 0;
}

static void make_pending(Object *reference) {
    object_set_ref(reference, known.reference_discovered, weak_pending_list);
    weak_pending_list = reference;
}

/* Gives live referents back. The discoveries that remain are those of dead ones. */
static void sort_out(const Tracer *collection, Strength strength) {
    size_t dead = 0;
    FOR_EACH (found, discovered[strength]) {
        Object *survivor = collection->survivor(ref_decode(found->referent));
        if (survivor)
            object_set_ref(ref_decode(found->reference), known.reference_referent, survivor);
        else
            discovered[strength].items[dead++] = *found;
    }
    discovered[strength].count = dead;
}

static void clear_dead(const Tracer *collection, Strength strength) {
    sort_out(collection, strength);
    FOR_EACH (found, discovered[strength]) make_pending(ref_decode(found->reference));
    discovered[strength].count = 0;
}

static void revive_for_finalizers(const Tracer *collection) {
    sort_out(collection, STRENGTH_FINAL);
    FOR_EACH (found, discovered[STRENGTH_FINAL]) {
        Object *reference = ref_decode(found->reference);
        object_set_ref(reference, known.reference_referent, collection->keep(ref_decode(found->referent)));
        object_set_ref(reference, known.reference_next, reference);
        make_pending(reference);
    }
    discovered[STRENGTH_FINAL].count = 0;
    collection->finish();
}

void weak_settle(void) {
    const Tracer *collection = tracer;
    tracer = NULL;
    clear_dead(collection, STRENGTH_SOFT);
    clear_dead(collection, STRENGTH_WEAK);
    revive_for_finalizers(collection);
    clear_dead(collection, STRENGTH_PHANTOM);
}

void weak_sweep_tables(RootVisitor update, bool young_only) {
    intern_sweep(update, young_only);
    if (listeners.sweep_weak) listeners.sweep_weak(update, young_only);
}

void weak_end(size_t free_heap_bytes) {
    free_mebibytes = (int64_t)(free_heap_bytes / MIB);
    if (known.SoftReference && known.SoftReference->state == CLASS_INITIALIZED) {
        soft_clock = log_uptime() / 1000000;
        FIELD(int64_t, class_mirror(known.SoftReference), known.soft_clock) = soft_clock;
    }
    if (weak_pending_list) upcalls.references_pending();
}
