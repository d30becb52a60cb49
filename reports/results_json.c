/* results_json.c: walks results_schema to write and to read. Keys that it does not know are passed over. */
#include "reports/results_json.h"

#include "reports/outdir.h"
#include "reports/results_schema.h"
#include "reports/text.h"

#include <math.h>
#include <string.h>

enum { FORMAT = 1 };

typedef LIST(char) AnyList;

json_t *results_json_text(const char *text) {
    json_t *string = text ? json_string(text) : json_null();
    if (string) return string;
    Pool scratch = {0};
    string = pool_require(json_string(text_as(&scratch, text, TEXT_DATA)));
    pool_free(&scratch);
    return string;
}

json_t *results_json_texts(TextList list) {
    json_t *array = json_array();
    FOR_EACH (item, list) json_array_append_new(array, results_json_text(*item));
    return array;
}

static json_t *encode(const Shape *shape, const void *value);

static json_t *encode_fields(json_t *json, const Shape *shape, const char *record) {
    for (const Field *field = shape->fields; field < shape->fields + shape->count; field++) {
        json_t *member = pool_require(encode(field->shape, record + field->offset));
        bool unset = json_is_null(member) || (json_is_array(member) && !json_array_size(member));
        if (unset && field->presence == FIELD_IF_SET)
            json_decref(member);
        else if (shape->kind == SHAPE_TUPLE)
            json_array_append_new(json, member);
        else
            json_object_set_new(json, field->key, member);
    }
    return json;
}

static json_t *encode_list(const Shape *item, const void *value) {
    AnyList list;
    memcpy(&list, value, sizeof list);
    json_t *array = json_array();
    for (size_t i = 0; i < list.count; i++)
        json_array_append_new(array, pool_require(encode(item, list.items + i * item->size)));
    return array;
}

static json_t *encode(const Shape *shape, const void *value) {
    switch (shape->kind) {
    case SHAPE_TEXT: return results_json_text(*(const char *const *)value);
    case SHAPE_INTEGER: return json_integer(*(const int64_t *)value);
    case SHAPE_NUMBER: return json_real(isfinite(*(const double *)value) ? *(const double *)value : 0);
    case SHAPE_FLAG: return json_boolean(*(const bool *)value);
    case SHAPE_CHOICE: return json_string(shape->names[*(const unsigned *)value]);
    case SHAPE_OPTIONAL: return *(void *const *)value ? encode(shape->inner, *(void *const *)value) : json_null();
    case SHAPE_LIST: return encode_list(shape->inner, value);
    case SHAPE_RECORD: return encode_fields(json_object(), shape, value);
    case SHAPE_TUPLE: return encode_fields(json_array(), shape, value);
    }
    return NULL;
}

json_t *results_json_totals(const CoverageTotals *totals) {
    json_t *json = json_object();
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        json_object_set_new(json, coverage_measure_names[measure],
                            json_pack("{sIsI}", "hit", (json_int_t)totals->of[measure].hit, "found",
                                      (json_int_t)totals->of[measure].found));
    return json;
}

json_t *results_to_json(const Results *results) {
    json_t *json = pool_require(json_pack("{si}", "format", FORMAT));
    Pool scratch = {0};
    Coverage by_source = coverage_by_source(&scratch, results->coverage);
    CoverageTotals totals = coverage_totals(&by_source);
    if (by_source.records.count) json_object_set_new(json, "coverage", results_json_totals(&totals));
    pool_free(&scratch);
    return encode_fields(json, &results_schema, (const char *)results);
}

/* Each decoder gives NULL, or the rest of the path to the bad value followed by what is wrong with it. */
static const char *decode(Pool *pool, const Shape *shape, const json_t *json, void *value);

static const char *decode_fields(Pool *pool, const Shape *shape, const json_t *json, char *record) {
    for (size_t i = 0; i < shape->count; i++) {
        const Field *field = &shape->fields[i];
        const json_t *member = shape->kind == SHAPE_TUPLE ? json_array_get(json, i) : json_object_get(json, field->key);
        const char *problem = field->presence == FIELD_REQUIRED ? " is missing" : NULL;
        if (member && !json_is_null(member)) problem = decode(pool, field->shape, member, record + field->offset);
        if (problem) return pool_format(pool, ".%s%s", field->key, problem);
    }
    return NULL;
}

static const char *decode_list(Pool *pool, const Shape *item, const json_t *json, void *list) {
    for (size_t i = 0; i < json_array_size(json); i++) {
        const char *problem = decode(pool, item, json_array_get(json, i), pool_list_add(pool, list, item->size));
        if (problem) return pool_format(pool, "[%zu]%s", i, problem);
    }
    return NULL;
}

static const char *decode_choice(const Shape *shape, const json_t *json, unsigned *choice) {
    for (*choice = 0; json_is_string(json) && *choice < shape->count; ++*choice)
        if (strcmp(json_string_value(json), shape->names[*choice]) == 0) return NULL;
    return " has an unknown value";
}

static const char *decode(Pool *pool, const Shape *shape, const json_t *json, void *value) {
    switch (shape->kind) {
    case SHAPE_TEXT:
        if (!json_is_string(json)) return " is not text";
        *(const char **)value = pool_copy(pool, json_string_value(json));
        return NULL;
    case SHAPE_INTEGER:
        *(int64_t *)value = json_integer_value(json);
        return json_is_integer(json) ? NULL : " is not a whole number";
    case SHAPE_NUMBER:
        *(double *)value = json_number_value(json);
        return json_is_number(json) ? NULL : " is not a number";
    case SHAPE_FLAG: *(bool *)value = json_is_true(json); return json_is_boolean(json) ? NULL : " is not true or false";
    case SHAPE_CHOICE: return decode_choice(shape, json, value);
    case SHAPE_OPTIONAL:
        *(void **)value = pool_alloc(pool, shape->inner->size);
        return decode(pool, shape->inner, json, *(void **)value);
    case SHAPE_LIST: return json_is_array(json) ? decode_list(pool, shape->inner, json, value) : " is not a list";
    case SHAPE_RECORD: return json_is_object(json) ? decode_fields(pool, shape, json, value) : " is not an object";
    case SHAPE_TUPLE: return decode_fields(pool, shape, json, value);
    }
    return NULL;
}

/* What the shapes cannot say. */
static const char *check_meaning(const Results *results) {
    const ShardReport *shard = results->shard;
    if (results->planned < 0 || results->planned > INT32_MAX) return ".planned is out of range";
    if (shard && (shard->index < 1 || shard->index > shard->count)) return ".shard.index is not from 1 to .shard.count";
    FOR_EACH (report, results->cases)
        FOR_EACH (output, report->outputs)
            if (!outdir_is_inside(output->path)) return "the path of an output leads out of the folder";
    return NULL;
}

const char *results_from_json(Results *results, const char *bytes, size_t length) {
    json_error_t error;
    json_t *json = json_loadb(bytes, length, JSON_REJECT_DUPLICATES, &error);
    if (!json) return pool_format(&results->pool, "line %d, column %d: %s", error.line, error.column, error.text);
    const char *problem = json_integer_value(json_object_get(json, "format")) == FORMAT
                              ? decode(&results->pool, &results_schema, json, results)
                              : "these are not Spillway results of format 1";
    if (json_object_get(json, "coverage")) results->coverage = POOL_NEW(&results->pool, Coverage);
    json_decref(json);
    return problem ? problem : check_meaning(results);
}
