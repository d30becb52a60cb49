#include "vm/tools/map/map_regions.h"

#include "vm/core/region_names.h"
#include "vm/memory/gate.h"
#include "vm/memory/intern.h"
#include "vm/memory/metaspace.h"
#include "vm/memory/spaces.h"
#include "vm/tools/json_text.h"
#include "vm/tools/map/map_objects.h"
#include "vm/tools/map/map_stacks.h"

#include <inttypes.h>

enum { MOST_CLASS_NAMES = 8 };

static const struct {
    const char *name;
    const Space *space;
} named_spaces[] = {{"eden", &spaces.eden},
                    {"survivor 0", &spaces.survivors[0]},
                    {"survivor 1", &spaces.survivors[1]},
                    {"old", &spaces.old},
                    {"permgen", &spaces.perm}};

void map_regions_put_place(FILE *out, const Object *object) {
    for (size_t i = 0; i < COUNT_OF(named_spaces); i++)
        if (space_holds(named_spaces[i].space, object))
            fprintf(out, "\"space\":\"%s\",\"offset\":%td,", named_spaces[i].name,
                    (const char *)object - named_spaces[i].space->bottom);
}

static void put_spaces(FILE *out) {
    JsonList list = json_list_open(out, "spaces");
    for (size_t i = 0; named_spaces[i].space != &spaces.perm; i++) {
        const Space *space = named_spaces[i].space;
        fprintf(json_list_next(&list), "{\"name\":\"%s\",\"used\":%zu,\"limit\":%zu}", named_spaces[i].name,
                space == &spaces.eden ? spaces_eden_used() : space_used(space), space_capacity(space));
    }
    fputs("],", out);
}

/* The caller closes the object. */
static void open_region(FILE *out, const char *key, Region region) {
    int64_t used, limit;
    gate_usage(current_thread, region, &used, &limit);
    fprintf(out, "\"%s\":{\"name\":\"%s\",\"used\":%" PRId64 ",\"limit\":%" PRId64, key, region_name(region), used,
            limit);
}

static void put_classes(FILE *out) {
    size_t count = 0, own = 0, loader_count = 0;
    for (const Loader *loader = loaders; loader; loader = loader->next)
        loader_count += loader->classes && !loader->holds_one_hidden_class;
    open_region(out, "metadata", metaspace_region());
    fputc(',', out);
    JsonList names = json_list_open(out, "names");
    FOR_EACH_CLASS (klass) {
        count += klass->file.constant_count > 0;
        if (!map_stacks_is_program(klass) || own++ >= MOST_CLASS_NAMES) continue;
        AUTO_FREE char *name = class_external_name(klass);
        json_text_put(json_list_next(&names), name);
    }
    fprintf(out, "],\"classes\":%zu,\"own\":%zu,\"loaders\":%zu},", count, own, loader_count);
}

void map_regions_put(FILE *out) {
    put_spaces(out);
    put_classes(out);
    open_region(out, "direct", SPILLWAY_REGION_DIRECT);
    fprintf(out, "},\"interned\":%zu,", intern_count());
    map_objects_put(out);
}
