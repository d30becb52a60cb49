/* settings.c: see settings.h. */
#include "faults/sweep/settings.h"

Settings settings;

bool settings_parse(json_t *sweep, json_error_t *error) {
    Settings *s = &settings;
    json_t *regions;
    int always, every_call, jdk_internals;
    if (json_unpack_ex(sweep, error, 0, "{so sb sb sb so so sF si sI si si si si s?s sI s?o s?o !}", "regions",
                       &regions, "always", &always, "every_call", &every_call, "jdk_internals", &jdk_internals,
                       "include", &s->include, "exclude", &s->exclude, "budget", &s->budget, "timeout", &s->timeout,
                       "seed", &s->seed, "shard", &s->shard, "shards", &s->shards, "lane", &s->lane, "lanes", &s->lanes,
                       "progress", &s->progress, "request", &s->request, "point", &s->point, "confirm",
                       &s->confirm) != 0)
        return false;
    s->always = always;
    s->every_call = every_call;
    s->jdk_internals = jdk_internals;
    for (size_t i = 0; i < json_array_size(regions); i++) {
        Region region = region_named(json_string_value(json_array_get(regions, i)));
        if (region < REGION_COUNT) s->regions[region] = true;
    }
    return true;
}
