/* test_lowmem.c: the allocator under class metadata gives freed memory to requests of any size. */
#include "vm/base/lowmem.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { BLOCKS = 20000 };

typedef struct {
    uint8_t *start;
    size_t bytes;
} Block;

static Block blocks[BLOCKS];

static void assert_filled(Block block, uint8_t value) {
    assert_true(block.start[0] == value && memcmp(block.start, block.start + 1, block.bytes - 1) == 0);
}

static void take(size_t index, size_t bytes) {
    blocks[index] = (Block){lowmem_alloc(bytes), bytes};
    assert_filled(blocks[index], 0);
    memset(blocks[index].start, (int)(index % 255 + 1), bytes);
}

static void give_back(size_t index) {
    assert_filled(blocks[index], index % 255 + 1);
    lowmem_free(blocks[index].start, blocks[index].bytes);
    blocks[index].start = NULL;
}

static void freed_small_blocks_serve_larger_ones(void **state) {
    for (size_t i = 0; i < BLOCKS; i++) take(i, 400);
    const uint8_t *end = blocks[BLOCKS - 1].start + 400;
    for (size_t i = 0; i < BLOCKS; i++) give_back(i);
    lowmem_trim();
    for (size_t i = 0; i < BLOCKS / 10; i++) {
        take(i, 3000);
        assert_true(blocks[i].start < end);
    }
}

static void blocks_are_zeroed_and_never_overlap_however_they_are_freed(void **state) {
    unsigned seed = 4;
    for (int round = 0; round < 12; round++) {
        for (size_t i = 0; i < BLOCKS; i++)
            if (!blocks[i].start) take(i, 1 + rand_r(&seed) % (i % 500 ? 100 * (round + 5) : 70000));
        for (size_t i = 0; i < BLOCKS; i++)
            if (rand_r(&seed) % (2 + round * 3)) give_back(i);
        lowmem_trim();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(freed_small_blocks_serve_larger_ones),
        cmocka_unit_test(blocks_are_zeroed_and_never_overlap_however_they_are_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
