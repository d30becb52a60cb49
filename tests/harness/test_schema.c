/* Keeps the editors' JSON Schema in step with the loader. */
#include "harness/cases/vocabulary.h"
#include "harness/support/str.h"

#include <jansson.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static Pool pool;
static json_t *schema;

static json_t *definition(const char *name) {
    return name ? json_object_get(json_object_get(schema, "$defs"), name) : schema;
}

static void assert_same(TextList found, const char *const *words, const char *const *more_words) {
    TextList expected = {0};
    str_add_words(&pool, &expected, words);
    if (more_words) str_add_words(&pool, &expected, more_words);
    str_sort(&expected);
    str_sort(&found);
    assert_string_equal(text_join(&pool, found, " "), text_join(&pool, expected, " "));
}

static void assert_keys(const char *name, const char *const *keys, const char *const *more_keys) {
    TextList found = {0};
    const char *key;
    json_t *value;
    json_object_foreach (json_object_get(definition(name), "properties"), key, value) str_add(&pool, &found, key);
    assert_same(found, keys, more_keys);
    assert_true(json_is_false(json_object_get(definition(name), "additionalProperties")));
}

static void assert_words(const char *name, const char *const *words) {
    TextList found = {0};
    size_t index;
    json_t *value;
    json_array_foreach (json_object_get(definition(name), "enum"), index, value)
        str_add(&pool, &found, json_string_value(value));
    assert_same(found, words, NULL);
}

static void the_schema_has_the_loaders_keys(void **state) {
    assert_keys(NULL, vocabulary_file_keys, NULL);
    assert_keys("settings", vocabulary_case_keys, NULL);
    assert_keys("lesson", vocabulary_lesson_keys, NULL);
    assert_keys("part", vocabulary_lesson_part_keys, NULL);
    assert_keys("exercise", vocabulary_exercise_keys, NULL);
    assert_keys("program", vocabulary_program_keys, NULL);
    assert_keys("limits", vocabulary_limit_keys, NULL);
    assert_keys("fault", vocabulary_fault_keys, NULL);
    assert_keys("trigger", vocabulary_trigger_keys, NULL);
    assert_keys("expect", vocabulary_expect_keys, NULL);
    assert_keys("sweep", vocabulary_sweep_keys, NULL);
    assert_keys("condition-mapping", vocabulary_condition_keys, NULL);
    assert_keys("override", vocabulary_override_keys, vocabulary_expect_keys);
    assert_keys("axes", vocabulary_axis_keys, NULL);
    assert_keys("variant", vocabulary_variant_keys, NULL);
    assert_keys("known-failure-mapping", vocabulary_known_failure_keys, NULL);
}

static void the_schema_has_the_loaders_words(void **state) {
    assert_words("region", vocabulary_regions);
    assert_words("expected-region", vocabulary_expected_regions);
    assert_words("exhaustible", vocabulary_exhaustibles);
    assert_words("release", vocabulary_releases);
    assert_words("error-name", vocabulary_errors);
    assert_words("collector", vocabulary_collectors);
    assert_words("vm", vocabulary_vms);
}

int main(void) {
    schema = json_load_file(SCHEMA_PATH, JSON_REJECT_DUPLICATES, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_schema_has_the_loaders_keys),
        cmocka_unit_test(the_schema_has_the_loaders_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
