/* json_fields.h: reads JSON that nothing vouches for. What is missing, or of another type, reads as empty. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* Sets `item` to each in turn, and counts them in a new variable that is named after it: `step_index`. */
#define FOR_EACH_ITEM(item, array) \
    for (size_t item##_index = 0; ((item) = json_array_get(array, item##_index)); item##_index++)

static inline const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline int64_t number_of(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static inline bool flag_of(const json_t *object, const char *key) { return json_is_true(json_object_get(object, key)); }
