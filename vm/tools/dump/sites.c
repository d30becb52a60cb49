#include "vm/tools/dump/sites.h"

#include "vm/base/vec.h"
#include "vm/core/hooks.h"
#include "vm/memory/heap.h"
#include "vm/memory/java_string.h"
#include "vm/memory/spaces.h"

#include <string.h>

enum { DEEPEST_SEARCH = 64, BYTES_PER_TICK = 4 * KIB };

typedef struct {
    HeapRef object;
    Site site;
    uint32_t time;
} Mark;
typedef VEC(Mark) Marks;

/* Young objects are kept apart, so that a young collection does not pay for the old ones. */
typedef struct {
    Marks young, old;
} Ledger;

static Ledger allocated, interned;
static VEC(const Symbol *) texts; /* by Site, less 1 */
static Map by_text, by_pair;
static Map by_place; /* emptied before classes are unloaded */

static Site look_up(const Map *map, uint64_t key) { return (Site)(uintptr_t)map_get(map, key); }

static Site remember(Map *map, uint64_t key, Site site) {
    map_put(map, key, (void *)(uintptr_t)site);
    return site;
}

static Site site_named(const char *text) {
    SCOPED_SYMBOL symbol = symbol_of(text);
    Site site = look_up(&by_text, MAP_KEY(symbol));
    if (site) return site;
    VEC_PUSH(texts, symbol_retain(symbol));
    return remember(&by_text, MAP_KEY(symbol), sites_last());
}

static Site site_of_frame(const Frame *frame) {
    const Method *method = frame_method(frame);
    uint64_t key = method_place_key(method, frame_bci(frame));
    Site site = look_up(&by_place, key);
    if (site) return site;
    AUTO_FREE char *owner = class_external_name(method->owner);
    const Symbol *source = class_source_file(method->owner);
    int32_t line = method_line_number(method, frame_bci(frame));
    AUTO_FREE char *place = source && line > 0 ? checked_format("%s:%d", source->text, line) : NULL;
    const char *otherwise = method->access & ACC_NATIVE ? "Native Method" : "Unknown Source";
    AUTO_FREE char *text = checked_format("%s.%s(%s)", owner, method->name->text, place ? place : otherwise);
    return remember(&by_place, key, site_named(text));
}

static Site site_of_pair(Site callee, Site caller) {
    uint64_t key = (uint64_t)callee << 32 | caller;
    Site site = look_up(&by_pair, key);
    if (site) return site;
    AUTO_FREE char *text = checked_format("%s, called from %s", sites_text(callee), sites_text(caller));
    return remember(&by_pair, key, site_named(text));
}

/* The length of "com/google/" in a class's name, which stands for its library; 0 in the unnamed package. */
static size_t vendor_length(const char *name) {
    const char *first = strchr(name, '/'), *second = first ? strchr(first + 1, '/') : NULL;
    return first ? (size_t)((second ? second : first) - name) + 1 : 0;
}

static Site current_site(const Thread *t) {
    if (t->bookkeeping) return SITE_BOOKKEEPING;
    const Frame *own = NULL, *top = frame_skip_glue(t->frame);
    size_t vendor = 0, depth = 0;
    FOR_EACH_FRAME (frame, t) {
        const Class *owner = frame_method(frame)->owner;
        if (++depth > DEEPEST_SEARCH) break;
        if (owner->from_image || owner->hidden || owner->loader == boot_loader) continue;
        if (own && strncmp(owner->name->text, frame_method(own)->owner->name->text, vendor) != 0)
            return site_of_pair(site_of_frame(own), site_of_frame(frame));
        if (own) continue;
        own = frame;
        if (!(vendor = vendor_length(owner->name->text))) break;
    }
    return top ? site_of_frame(own ? own : top) : 0;
}

static uint32_t now(void) { return (uint32_t)(heap_allocated_bytes() / BYTES_PER_TICK); }

static void note(Ledger *ledger, const Object *object, Site site, uint32_t time) {
    Marks *marks = spaces_is_young(object) ? &ledger->young : &ledger->old;
    VEC_PUSH(*marks, (Mark){ref_encode(object), site, time});
}

static void on_allocated(Thread *t, Object *object) { note(&allocated, object, current_site(t), now()); }

static void on_interned(Thread *t, Object *string) {
    note(&interned, string, current_site(t), now());
    if (!space_holds(&spaces.perm, string)) return;
    on_allocated(t, string); /* the JDK 6 model's copy did not come from the heap */
    on_allocated(t, string_value(string));
}

/* Each survivor is noted again, at or below its old place in `marks` if it stays there. */
static void sweep_marks(Ledger *ledger, Marks *marks, RootVisitor update) {
    size_t count = marks->count;
    marks->count = 0;
    for (size_t i = 0; i < count; i++) {
        Mark mark = marks->items[i];
        Object *object = ref_decode(mark.object);
        update(&object, NULL);
        if (object) note(ledger, object, mark.site, mark.time);
    }
}

static void sweep_ledger(Ledger *ledger, RootVisitor update, bool young_only) {
    if (!young_only) sweep_marks(ledger, &ledger->old, update);
    sweep_marks(ledger, &ledger->young, update);
}

static void on_sweep(RootVisitor update, bool young_only) {
    sweep_ledger(&allocated, update, young_only);
    sweep_ledger(&interned, update, young_only);
    if (!young_only) map_free(&by_place);
}

void sites_start(void) {
    site_named("the VM or an agent");
    listeners.allocated = on_allocated;
    listeners.interned = on_interned;
    listeners.sweep_weak = on_sweep;
}

Site sites_last(void) { return (Site)texts.count; }
const char *sites_text(Site site) { return texts.items[site - 1]->text; }

static int compare_marks(const void *left, const void *right) {
    HeapRef a = ((const Mark *)left)->object, b = ((const Mark *)right)->object;
    return (a > b) - (a < b);
}

void sites_index(void) {
    if (allocated.young.count) qsort(allocated.young.items, allocated.young.count, sizeof(Mark), compare_marks);
    if (allocated.old.count) qsort(allocated.old.items, allocated.old.count, sizeof(Mark), compare_marks);
}

Birth sites_of(const Object *object) {
    const Marks *marks = spaces_is_young(object) ? &allocated.young : &allocated.old;
    if (!marks->count) return (Birth){0};
    const Mark *found =
        bsearch(&(Mark){.object = ref_encode(object)}, marks->items, marks->count, sizeof(Mark), compare_marks);
    return found ? (Birth){found->site, (uint32_t)((uint64_t)found->time * SITE_PHASES / (now() + 1ULL))} : (Birth){0};
}

static void tally_strings(const Marks *marks, SiteTally *tallies) {
    FOR_EACH (mark, *marks) {
        const Object *string = ref_decode(mark->object);
        tallies[mark->site].count++;
        tallies[mark->site].bytes += object_bytes(string) + object_bytes(string_value(string));
    }
}

SiteTally *sites_of_interned(void) {
    SiteTally *tallies = checked_calloc(sites_last() + 1, sizeof *tallies);
    tally_strings(&interned.young, tallies);
    tally_strings(&interned.old, tallies);
    return tallies;
}
