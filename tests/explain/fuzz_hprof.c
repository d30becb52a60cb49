/* fuzz_hprof.c: libFuzzer target. Any bytes are either refused or diagnosed. */
#include "explain/explain.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Pool pool = {0};
    int file = memfd_create("dump", 0);
    if (write(file, bytes, length) != (ssize_t)length) abort();
    ExplainFacts facts = {.region = length % EXPLAIN_REGION_COUNT};
    Explanation explanation = explain_dump(&pool, pool_format(&pool, "/proc/self/fd/%d", file), &facts);
    if (!explanation.problem == !explanation.text) abort();
    close(file);
    pool_free(&pool);
    return 0;
}
