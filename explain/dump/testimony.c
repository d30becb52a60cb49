#include "explain/dump/testimony.h"

#include "reports/json_fields.h"

static uint64_t natural(const json_t *number) {
    return json_integer_value(number) > 0 ? (uint64_t)json_integer_value(number) : 0;
}

static uint64_t member(const json_t *object, const char *key) { return natural(json_object_get(object, key)); }
static uint64_t element(const json_t *array, size_t index) { return natural(json_array_get(array, index)); }

static NumberList numbers(Pool *pool, const json_t *json, const char *key) {
    NumberList list = {0};
    const json_t *item;
    FOR_EACH_ITEM (item, json_object_get(json, key)) *LIST_ADD(pool, list) = natural(item);
    return list;
}

static Refusal parse_refusal(const json_t *json) {
    return (Refusal){explain_region_named(json_string_value(json_object_get(json, "region"))),
                     member(json, "request"),
                     member(json, "used"),
                     member(json, "limit"),
                     member(json, "injected"),
                     member(json, "agent"),
                     member(json, "native_stack")};
}

static void parse_tables(Pool *pool, const json_t *json, Testimony *testimony) {
    const json_t *item;
    FOR_EACH_ITEM (item, json_object_get(json, "sites"))
        *LIST_ADD(pool, testimony->sites) = json_is_string(item) ? pool_copy(pool, json_string_value(item)) : "?";
    FOR_EACH_ITEM (item, json_object_get(json, "loaders"))
        *LIST_ADD(pool, testimony->loaders) = (LoaderSize){element(item, 0), element(item, 1)};
    FOR_EACH_ITEM (item, json_object_get(json, "interned")) {
        uint64_t site = element(item, 0) - 1;
        if (site < testimony->sites.count)
            *LIST_ADD(pool, testimony->interned) =
                (Share){testimony->sites.items[site], element(item, 1), element(item, 2)};
    }
}

bool testimony_parse(Pool *pool, const char *text, size_t length, Testimony *testimony) {
    json_t *json = json_loadb(text, length, 0, NULL);
    *testimony = (Testimony){.given = json_is_object(json),
                             .refusal = parse_refusal(json_object_get(json, "refusal")),
                             .agents_objects = numbers(pool, json, "agents_objects"),
                             .heap_history = numbers(pool, json, "heap_history"),
                             .frame_bytes = numbers(pool, json, "frame_bytes"),
                             .heap_limit = member(json, "heap_limit"),
                             .allocated = member(json, "allocated")};
    parse_tables(pool, json, testimony);
    json_decref(json);
    return testimony->given;
}

ExplainFacts testimony_complete(Testimony *testimony, ExplainFacts facts) {
    Refusal *refusal = &testimony->refusal;
    if (facts.region && facts.region != refusal->region) *refusal = (Refusal){0};
    if (!facts.region) facts.region = refusal->region;
    if (!facts.limit) facts.limit = refusal->limit;
    if (!facts.request) facts.request = refusal->request;
    if (facts.may_have_ballast && !facts.ballast) {
        facts.ballast = testimony->agents_objects.items;
        facts.ballast_count = testimony->agents_objects.count;
    }
    return facts;
}
