#include "vm/openjdk/redirect/entropy.h"

#include "vm/exec/intercept.h"
#include "vm/loader/boot_lookup.h"
#include "vm/memory/heap.h"
#include "vm/openjdk/builtins.h"
#include "vm/threads/seeded.h"

void entropy_fill(void *buffer, size_t bytes) {
    static uint64_t drawn;
    for (size_t i = 0; i < bytes; i++) ((uint8_t *)buffer)[i] = (uint8_t)seeded_number(SEEDED_ENTROPY, drawn++);
}

/* The original digests the temporary folder's listing and the network's addresses. */
static Handle get_system_entropy(Thread *t, Handle klass) {
    uint8_t digest[20];
    entropy_fill(digest, sizeof digest);
    return handle_new(t, array_from_bytes(t, (Bytes){digest, sizeof digest}));
}

static void seed_generator_linked(Class *klass) {
    if (options.deterministic)
        intercept_method(boot_lookup_method(klass, "getSystemEntropy", "()[B"), get_system_entropy);
}

ON_BOOT_CLASS_LINKED(seed_generator, "sun/security/provider/SeedGenerator", seed_generator_linked);
