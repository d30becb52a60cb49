/* judge_off_heap.c: the rules for direct buffers, threads and Unsafe's blocks. */
#include "explain/rules/judge.h"

#include <string.h>

enum { MANY_THREADS = 100 };

void judge_direct(Judge *judge) {
    const DirectSurvey *direct = &judge->evidence->direct;
    const Holder *holder = direct->holders.items;
    if (direct->dead_bytes > direct->live_bytes) {
        judge_conclude(
            judge, direct->dead_sites.count ? direct->dead_sites.items->name : NULL,
            FORMAT("%s of direct memory is in dead buffers that wait for a collection", SIZE(direct->dead_bytes)));
        ADVISE("Only a collection frees a direct buffer. Remove -XX:+DisableExplicitGC if it is set, or reuse the "
               "buffers.");
    } else if (holder && judge->facts->request <= direct->live_bytes) {
        judge_blame_holder(
            judge, holder,
            FORMAT("%s of direct memory is held by %s", SIZE(direct->live_bytes), COUNT(direct->live, "live buffer")));
        if (strstr(holder->path, "PoolChunk"))
            ADVISE("These are Netty's pool. A ByteBuf goes back to it only by release(), and never by a collection.");
        ADVISE("Drop or reuse these buffers. If all are needed, raise -XX:MaxDirectMemorySize.");
    } else {
        judge_conclude(judge, judge_program_frame(judge->evidence),
                       "one request is too large for direct memory, of which little is in use");
        ADVISE("Check the size that is asked for, or raise -XX:MaxDirectMemorySize.");
    }
}

void judge_native(Judge *judge) {
    const ThreadSurvey *threads = &judge->evidence->threads;
    uint64_t blocks = judge->evidence->testimony->refusal.used;
    if (threads->count >= MANY_THREADS) {
        judge_conclude(judge, threads->sites.count ? threads->sites.items->name : judge_program_frame(judge->evidence),
                       FORMAT("%s are alive, and each has a stack of its own", COUNT(threads->count, "thread")));
        ADVISE("Share one pool of a fixed size, and shut down the executors that are done with.");
    } else if (blocks > judge->facts->request) {
        judge_conclude(judge, judge_program_frame(judge->evidence),
                       FORMAT("%s of native blocks have not been freed", SIZE(blocks)));
        ADVISE("No collection frees what Unsafe.allocateMemory gave. Free each block in a finally.");
    } else {
        judge_conclude(judge, judge_program_frame(judge->evidence),
                       FORMAT("the system refused one request for %s", SIZE(judge->facts->request)));
        ADVISE("Check the size of the block or of the thread's stack, and the limits of the process (ulimit -a).");
    }
}
