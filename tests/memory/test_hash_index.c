/* test_hash_index.c: the index under symbols and interned strings agrees with a plain array. */
#include "vm/base/hash_index.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { VALUES = 9000, STEPS = 100000 };

/* Few hashes, at both ends of the range, so that runs are long and wrap around. */
static uint32_t hash_of(uint32_t value) { return value % 10 ? value * 2654435761U : value % 7 - 3; }

static int times_found(const HashIndex *index, uint32_t value) {
    int times = 0;
    HASH_INDEX_FOR_EACH (slot, index, hash_of(value)) times += slot->value == value;
    return times;
}

static void it_finds_exactly_what_was_added_and_not_removed(void **state) {
    static bool present[VALUES + 1];
    HashIndex index = {0};
    unsigned seed = 1;
    uint32_t count = 0;
    for (int step = 0; step < STEPS; step++) {
        uint32_t value = 1 + (uint32_t)rand_r(&seed) % VALUES;
        assert_int_equal(times_found(&index, value), present[value]);
        (present[value] ? hash_index_remove : hash_index_add)(&index, hash_of(value), value);
        count += (present[value] = !present[value]) ? 1 : -1;
    }
    assert_int_equal(index.count, count);
    for (uint32_t value = 1; value <= VALUES; value++) assert_int_equal(times_found(&index, value), present[value]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_finds_exactly_what_was_added_and_not_removed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
