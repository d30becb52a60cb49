/* The parts of the agent that need no JVM. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "faults/bytecode.h"
#include "faults/mutf8.h"
#include "faults/plan.h"

#define REPLACED "\xEF\xBF\xBD"

static bool parse(const char *text, Plan *plan, json_error_t *error) {
    return plan_parse(json_loads(text, 0, error), plan, error);
}

static void a_plan_fills_in_each_kind_of_faults_defaults(void **state) {
    Plan plan;
    json_error_t error;
    assert_true(parse("{\"main\": \"M\", \"faults\": [{\"exhaust\": \"intern\"}, {\"fail\": \"native\"},"
                      "{\"fail\": \"heap\", \"times\": -1, \"until\": \"return\", \"file\": \"M.java\", \"line\": 4}]}",
                      &plan, &error));
    assert_int_equal(plan.fault_count, 3);
    assert_int_equal(plan.faults[0].kind, FAULT_EXHAUST_INTERN);
    assert_int_equal(plan.faults[0].until, UNTIL_ERROR);
    assert_int_equal(plan.faults[0].at.call, 1);
    assert_int_equal(plan.faults[1].region, REGION_NATIVE);
    assert_int_equal(plan.faults[1].until, UNTIL_TIMES);
    assert_int_equal(plan.faults[1].times, 1);
    assert_int_equal(plan.faults[2].times, TIMES_ALWAYS);
    assert_int_equal(plan.faults[2].until, UNTIL_RETURN);
    assert_int_equal(plan.faults[2].at.line, 4);
    plan_free(&plan);
}

static void a_plan_that_is_not_understood_is_refused_with_the_cause(void **state) {
    static const char *const bad[][2] = {
        {"{", "expected"},
        {"{}", "main"},
        {"{\"main\": \"M\", \"faults\": [{\"exhaust\": \"native\"}]}", "exhaust: native"},
        {"{\"main\": \"M\", \"faults\": [{\"fail\": \"intern\"}]}", "fail: intern"},
        {"{\"main\": \"M\", \"faults\": [{\"exhaust\": \"heap\", \"until\": \"times\"}]}", "until: times"},
        {"{\"main\": \"M\", \"faults\": [{\"exhaust\": \"heap\", \"laeve\": 1}]}", "laeve"},
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        Plan plan;
        json_error_t error;
        assert_false(parse(bad[i][0], &plan, &error));
        assert_non_null(strstr(error.text, bad[i][1]));
        plan_free(&plan);
    }
}

static void modified_utf8_becomes_standard_utf8(void **state) {
    static const char *const pairs[][2] = {
        {"caf\xC3\xA9 \xE2\x82\xAC", "caf\xC3\xA9 \xE2\x82\xAC"},
        {"\xED\xA0\xBC\xED\xBC\x8A", "\xF0\x9F\x8C\x8A"},
        {"x\xC0\x80y", "x" REPLACED "y"},
        {"\xED\xA0\xBCx\xED\xBC\x8A", REPLACED "x" REPLACED},
        {"\xE2\x82", REPLACED REPLACED},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        char *converted = mutf8_to_utf8(pairs[i][0]);
        assert_string_equal(converted, pairs[i][1]);
        free(converted);
    }
}

static void any_bytes_become_text_that_json_accepts(void **state) {
    unsigned seed = 1;
    for (int round = 0; round < 20000; round++) {
        char bytes[12] = {0};
        for (size_t i = 0; i + 1 < sizeof bytes; i++)
            bytes[i] = (char)(rand_r(&seed) % 3 ? rand_r(&seed) | 0x80 : 0xED);
        char *converted = mutf8_to_utf8(bytes);
        json_t *string = json_string(converted);
        assert_non_null(string);
        json_decref(string);
        free(converted);
    }
}

static void branches_have_their_target_and_what_follows_as_ways(void **state) {
    static const uint8_t code[] = {
        0xc4, 0x84, 0,    1,    0,    1, /* 0: wide iinc */
        0xc4, 0x15, 0,    1,             /* 6: wide iload */
        0x9a, 0xff, 0xf6,                /* 10: ifne 0 */
        0xc8, 0xff, 0xff, 0xff, 0xf9,    /* 13: goto_w 6 */
    };
    assert_int_equal(bytecode_length(code, 0), 6);
    assert_int_equal(bytecode_length(code, 6), 4);
    assert_int_equal(bytecode_way_count(code, 6), 0);
    assert_int_equal(bytecode_way_count(code, 10), 2);
    assert_int_equal(bytecode_way(code, 10, 0), 0);
    assert_int_equal(bytecode_way(code, 10, 1), 13);
    assert_int_equal(bytecode_way_count(code, 13), 1);
    assert_int_equal(bytecode_way(code, 13, 0), 6);
}

#define S4(value) (uint8_t)((value) >> 24), (uint8_t)((value) >> 16), (uint8_t)((value) >> 8), (uint8_t)(value)

static void switches_are_aligned_and_have_a_way_for_each_case(void **state) {
    static const uint8_t table[] = {0x03, 0xaa, 0, 0, S4(23), S4(-1), S4(0), S4(-1), S4(24)};
    assert_int_equal(bytecode_length(table, 1), 23);
    assert_int_equal(bytecode_way_count(table, 1), 3);
    assert_int_equal(bytecode_way(table, 1, 0), 24);
    assert_int_equal(bytecode_way(table, 1, 1), 0);
    assert_int_equal(bytecode_way(table, 1, 2), 25);

    static const uint8_t lookup[] = {0, 0, 0x03, 0xab, S4(25), S4(2), S4(7), S4(26), S4(900), S4(-3)};
    assert_int_equal(bytecode_length(lookup, 3), 25);
    assert_int_equal(bytecode_way(lookup, 3, 1), 29);
    assert_int_equal(bytecode_way(lookup, 3, 2), 0);

    static const uint8_t no_cases[] = {0xab, 0, 0, 0, S4(12), S4(0)};
    assert_int_equal(bytecode_length(no_cases, 0), 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_fills_in_each_kind_of_faults_defaults),
        cmocka_unit_test(a_plan_that_is_not_understood_is_refused_with_the_cause),
        cmocka_unit_test(modified_utf8_becomes_standard_utf8),
        cmocka_unit_test(any_bytes_become_text_that_json_accepts),
        cmocka_unit_test(branches_have_their_target_and_what_follows_as_ways),
        cmocka_unit_test(switches_are_aligned_and_have_a_way_for_each_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
