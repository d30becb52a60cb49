#include "vm/threads/mapped_fault.h"

#include "vm/core/exception.h"
#include "vm/threads/scheduler.h"

#include <sys/mman.h>

typedef struct {
    void *page, *aside;
} StandIn;

/* A bulk copy may fault on any number of pages, but it needs only a few of them at once. */
static StandIn stand_ins[8];
static size_t faults;
static const Thread *faulted;

static bool move_page(void *from, void *to) {
    return mremap(from, PAGE_BYTES, PAGE_BYTES, MREMAP_MAYMOVE | MREMAP_FIXED, to) != MAP_FAILED;
}

static void *map_blank_page(void *at) {
    return mmap(at, PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | (at ? MAP_FIXED : 0), -1, 0);
}

static void put_back(StandIn *stand_in) {
    if (stand_in->page && !move_page(stand_in->aside, stand_in->page)) fatal("cannot restore a mapped file's page");
    stand_in->page = NULL;
}

bool mapped_fault_absorb(Thread *t, void *address) {
    StandIn *stand_in = &stand_ins[faults++ % COUNT_OF(stand_ins)];
    put_back(stand_in);
    void *page = (void *)ALIGN_DOWN((uintptr_t)address, PAGE_BYTES), *aside = map_blank_page(NULL);
    if (aside == MAP_FAILED || !move_page(page, aside) || map_blank_page(page) == MAP_FAILED) return false;
    *stand_in = (StandIn){page, aside};
    faulted = t;
    scheduler_end_turn(t);
    return true;
}

bool mapped_fault_settle(Thread *t) {
    if (likely(faulted != t)) return true;
    faulted = NULL;
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++) put_back(&stand_ins[i]);
    return exception_throw(t, EXC_InternalError,
                           "a fault occurred in a recent unsafe memory access operation in compiled Java code");
}
