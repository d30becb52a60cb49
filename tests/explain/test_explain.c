/* test_explain.c: the reader, the dominator tree and the extra facts, on dumps written by hand. */
#include "explain/analysis/ownership.h"
#include "explain/dump/hprof.h"
#include "explain/explain.h"
#include "tests/explain/dump_writer.h"
#include "tests/reports/check.h"
#include "tests/reports/sample.h"

#include <sys/stat.h>
#include <unistd.h>

enum { MIB = 1 << 20, LIST_ID = DUMP_FIRST_OBJECT, BALLAST_ID, FIRST_ENTRY, ENTRIES = 8 };

static Explanation explain(void **state, ExplainFacts facts) {
    return explain_dump(&((Results *)*state)->pool, "dump", &facts);
}

static void write_cache(unsigned id_size, uint32_t entry_bytes, uint32_t ballast_bytes) {
    DumpWriter dump = dump_begin("dump", id_size, LIST_ID);
    uint64_t entries[ENTRIES];
    for (size_t i = 0; i < ENTRIES; i++) dump_bytes(&dump, entries[i] = FIRST_ENTRY + i, entry_bytes);
    dump_array(&dump, LIST_ID, entries, ENTRIES);
    dump_bytes(&dump, BALLAST_ID, ballast_bytes);
    dump_jni_root(&dump, BALLAST_ID);
    dump_end(&dump);
}

static void allocation_sites_are_named_with_addresses_of_either_size(void **state) {
    for (unsigned id_size = 4; id_size <= 8; id_size += 4) {
        write_cache(id_size, MIB, 0);
        Explanation explanation =
            explain(state, (ExplainFacts){.region = EXPLAIN_HEAP, .limit = 9 * MIB, .request = MIB});
        assert_contains(explanation.summary, "a leak");
        assert_string_equal(explanation.suspect, "Cache.entries -> Object[] -> byte[]");
        assert_contains(explanation.text, "8.0 MiB allocated at Cache.put(Cache.java:7)");
    }
}

static void a_request_larger_than_all_that_is_live_is_oversized(void **state) {
    write_cache(8, MIB, 0);
    Explanation explanation =
        explain(state, (ExplainFacts){.region = EXPLAIN_HEAP, .limit = 9 * MIB, .request = 100 * MIB});
    assert_contains(explanation.summary, "one oversized request");
}

static void ballast_is_never_blamed_on_the_program(void **state) {
    ExplainFacts facts = {.region = EXPLAIN_HEAP, .ballast = (uint64_t[]){BALLAST_ID}, .ballast_count = 1};
    for (uint32_t ballast = 2; ballast <= 20; ballast *= 10) {
        write_cache(8, MIB, ballast * MIB);
        Explanation explanation = explain(state, facts);
        assert_contains(explanation.summary, "of ballast");
        assert_contains(explanation.text, "heap:      8.0 MiB live");
        assert_lacks(explanation.text, "JNI");
    }
}

static void a_dump_cut_at_any_byte_is_called_truncated(void **state) {
    write_cache(8, 10, 10);
    struct stat file;
    assert_int_equal(stat("dump", &file), 0);
    for (off_t length = file.st_size - 1; length >= 0; length--) {
        assert_int_equal(truncate("dump", length), 0);
        assert_contains(explain(state, (ExplainFacts){0}).problem,
                        length ? "the dump is truncated" : "the file is empty");
    }
}

static void a_chain_of_a_million_objects_needs_no_deep_stack(void **state) {
    enum { LINKS = 1000000 };
    DumpWriter dump = dump_begin("dump", 4, LIST_ID);
    for (uint64_t id = LIST_ID; id < LIST_ID + LINKS; id++) dump_array(&dump, id, (uint64_t[]){id + 1, LIST_ID + 1}, 2);
    dump_end(&dump);
    assert_contains(explain(state, (ExplainFacts){0}).text, "retains 22.9 MiB");
}

static void reach(const Heap *heap, Node node, bool *reached) {
    for (uint32_t slot = 0; slot < heap->objects[node].slot_count; slot++) {
        Node target = heap_slot(heap, node, slot);
        if (reached[target]) continue;
        reached[target] = true;
        reach(heap, target, reached);
    }
}

static uint64_t live_bytes_without(const Heap *heap, Node removed) {
    bool *reached = BULK_NEW(bool, heap->ids.count);
    reached[0] = reached[removed] = true;
    reach(heap, 0, reached);
    uint64_t bytes = 0;
    for (Node node = 1; node < heap->ids.count; node++)
        bytes += reached[node] && node != removed ? heap_size_of(heap, node) : 0;
    free(reached);
    return bytes;
}

static void write_random_graph(unsigned *seed) {
    enum { MOST_NODES = 60, MOST_SLOTS = 4 };
    unsigned nodes = 1 + rand_r(seed) % MOST_NODES;
    DumpWriter dump = dump_begin("dump", 8, LIST_ID);
    for (unsigned i = nodes; i-- > 0;) {
        uint64_t targets[MOST_SLOTS];
        for (size_t slot = 0; slot < MOST_SLOTS; slot++) targets[slot] = LIST_ID + 977 * (rand_r(seed) % nodes);
        dump_array(&dump, LIST_ID + 977 * i, targets, rand_r(seed) % (MOST_SLOTS + 1));
    }
    dump_jni_root(&dump, LIST_ID + 977 * (rand_r(seed) % nodes));
    dump_end(&dump);
}

static void retained_size_is_what_removing_the_object_would_free(void **state) {
    for (unsigned round = 0, seed = 1; round < 500; round++) {
        write_random_graph(&seed);
        Heap heap = {0};
        assert_null(hprof_read(&heap, "dump"));
        Ownership ownership = ownership_find(&heap, NULL, 0);
        assert_int_equal(ownership.live_bytes, live_bytes_without(&heap, 0));
        FOR_EACH (node, ownership.live)
            assert_int_equal(ownership.retained[*node], ownership.live_bytes - live_bytes_without(&heap, *node));
        ownership_free(&ownership);
        heap_free(&heap);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(allocation_sites_are_named_with_addresses_of_either_size),
        SAMPLE_TEST(a_request_larger_than_all_that_is_live_is_oversized),
        SAMPLE_TEST(ballast_is_never_blamed_on_the_program),
        SAMPLE_TEST(a_dump_cut_at_any_byte_is_called_truncated),
        SAMPLE_TEST(a_chain_of_a_million_objects_needs_no_deep_stack),
        SAMPLE_TEST(retained_size_is_what_removing_the_object_would_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
