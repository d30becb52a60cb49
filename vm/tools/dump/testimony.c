#include "vm/tools/dump/testimony.h"

#include "vm/base/text_stream.h"
#include "vm/base/vec.h"
#include "vm/core/region_names.h"
#include "vm/memory/gate.h"
#include "vm/memory/heap.h"
#include "vm/tools/dump/hprof.h"
#include "vm/tools/dump/sites.h"
#include "vm/tools/json_text.h"

#include <inttypes.h>

typedef struct {
    bool happened, injected, in_bookkeeping, in_c_stack;
    Region region;
    size_t request;
    int64_t used, limit;
} Refusal;

static const char *dump_folder;
static Refusal latest;
static VEC(size_t) heap_after_collections;

/* Under another name until it is whole, since the folder is watched. */
static void dump_refusal(const Thread *t) {
    static bool dumped[SPILLWAY_REGION_COUNT + 1];
    static int count;
    if (dumped[latest.region]) return;
    dumped[latest.region] = true;
    AUTO_FREE char *partial = checked_format("%s/partial", dump_folder);
    AUTO_FREE char *path = checked_format("%s/%d.hprof", dump_folder, ++count);
    if (hprof_write(partial, 0, t) && rename(partial, path) == 0) return;
    fprintf(stderr, "Spillway VM warning: cannot write %s: %m\n", path);
    AUTO_FREE char *sign = checked_format("%s/none-lost", dump_folder);
    remove(sign);
}

static void on_ran_out(Thread *t, Region region, size_t bytes, bool injected) {
    bool in_c_stack = region == SPILLWAY_REGION_STACK && (char *)__builtin_frame_address(0) < t->c_stack_low + bytes;
    latest = (Refusal){true, injected, t->bookkeeping > 0, in_c_stack, region, bytes, 0, -1};
    if (region != REGION_NONE) gate_usage(t, region, &latest.used, &latest.limit);
    if (dump_folder && t->object) dump_refusal(t);
}

static void on_collecting(CollectionMoment moment) {
    if (moment != COLLECTION_BEGINS) VEC_PUSH(heap_after_collections, heap_used_bytes());
}

void testimony_start(const char *folder) {
    dump_folder = folder;
    sites_start();
    listeners.ran_out = on_ran_out;
    listeners.collecting = on_collecting;
}

static void put_refusal(FILE *out) {
    fprintf(out, "\"refusal\":{\"region\":\"%s\",\"request\":%zu,\"used\":%" PRId64 ",\"limit\":%" PRId64,
            region_name(latest.region), MIN(latest.request, (size_t)INT64_MAX), latest.used, latest.limit);
    fprintf(out, ",\"injected\":%d,\"agent\":%d,\"native_stack\":%d},", latest.injected, latest.in_bookkeeping,
            latest.in_c_stack);
}

static void put_sites(JsonList *list) {
    for (Site site = 1; site <= sites_last(); site++) json_text_put(json_list_next(list), sites_text(site));
}

static void put_interned(JsonList *list) {
    AUTO_FREE SiteTally *tallies = sites_of_interned();
    for (Site site = SITE_BOOKKEEPING + 1; site <= sites_last(); site++)
        if (tallies[site].count)
            fprintf(json_list_next(list), "[%u,%zu,%zu]", site, tallies[site].count, tallies[site].bytes);
}

static void put_loaders(JsonList *list) {
    for (const Loader *each = loaders; each; each = each->next)
        if (each->classes)
            fprintf(json_list_next(list), "[%" PRIuPTR ",%zu]", (uintptr_t)*each->classes->loader->object,
                    MAX(each->metaspace_bytes, each->first_chunk_bytes));
}

static void put_if_agents(Object **root, void *list) {
    if (*root && sites_of(*root).site == SITE_BOOKKEEPING) fprintf(json_list_next(list), "%" PRIuPTR, (uintptr_t)*root);
}

static void put_agents_objects(JsonList *list) { roots_visit(&strong_roots, put_if_agents, list); }

static void put_history(JsonList *list) {
    FOR_EACH (bytes, heap_after_collections) fprintf(json_list_next(list), "%zu", *bytes);
}

/* A frame ends where its callee's begins. */
static void put_frame_bytes(FILE *out, const Thread *t) {
    JsonList list = json_list_open(out, "frame_bytes");
    const Frame *callee = NULL;
    FOR_EACH_FRAME (frame, t) {
        size_t bytes = callee ? (size_t)((const char *)callee - (const char *)frame) : frame->code->frame_bytes;
        fprintf(json_list_next(&list), "%zu", bytes);
        callee = frame;
    }
    fputs("],", out);
}

char *testimony_text(const Thread *ran_out) {
    static const struct {
        const char *key;
        void (*put)(JsonList *);
    } lists[] = {{"sites", put_sites},
                 {"interned", put_interned},
                 {"loaders", put_loaders},
                 {"agents_objects", put_agents_objects},
                 {"heap_history", put_history}};
    if (!sites_last()) return NULL;
    sites_index();
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    fputc('{', out);
    if (ran_out && latest.happened) put_refusal(out);
    if (ran_out && latest.region == SPILLWAY_REGION_STACK) put_frame_bytes(out, ran_out);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        JsonList list = json_list_open(out, lists[i].key);
        lists[i].put(&list);
        fputs("],", out);
    }
    fprintf(out, "\"heap_limit\":%zu,\"allocated\":%zu}", heap_max_bytes(), heap_allocated_bytes());
    return text_stream_close(&stream);
}
