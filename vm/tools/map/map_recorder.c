#include "vm/tools/map/map_recorder.h"

#include "vm/classfile/bytecode.h"
#include "vm/core/hooks.h"
#include "vm/core/region_names.h"
#include "vm/memory/pools.h"
#include "vm/tools/map/map_code.h"
#include "vm/tools/map/map_regions.h"
#include "vm/tools/map/map_stacks.h"
#include "vm/tools/trace/stepper.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_STEPS = 500, MOST_REFUSALS = 3, ALL_PASSES = 6, ALL_COLLECTIONS = 24, NO_STEP = -1 };

static FILE *out;
static bool every_bytecode;
static size_t steps;
static Map passes; /* by method and bytecode: how often it was reached, or NO_STEP */

/* Each of the first `all`, and then two for each doubling. */
static bool is_sampled(uint64_t count, uint64_t all) {
    return steps < MOST_STEPS && (count <= all || count >> __builtin_ctzll(count) <= 3);
}

/* The event's own keys have been written. */
static void finish_step(const Thread *t, bool stepping) {
    map_stacks_put(out, t, stepping && every_bytecode);
    if (stepping && every_bytecode) map_code_put(out, frame_method(t->frame));
    map_regions_put(out);
    fputs("}\n", out);
    fflush(out);
    steps++;
}

/* The first bytecode of a line, or the jump back of a loop that is written on one line. */
static bool starts_line(const Method *method, int32_t bci) {
    int32_t line = method_line_number(method, bci);
    if (bci == 0 || line != method_line_number(method, bci - 1)) return true;
    CodeAttribute code = method_bytecode(method);
    Bytecode jump;
    return bytecode_decode(&code, bci, &jump) && jump.opcode == OP_goto && (int32_t)jump.operand < bci &&
           method_line_number(method, (int32_t)jump.operand) == line;
}

static void on_step(Thread *t) {
    const Method *method = frame_method(t->frame);
    int32_t bci = frame_bci(t->frame);
    uint64_t key = method_place_key(method, bci);
    intptr_t pass = (intptr_t)map_get(&passes, key);
    if (pass == NO_STEP || t->bookkeeping) return;
    pass = pass || every_bytecode || starts_line(method, bci) ? pass + 1 : NO_STEP;
    map_put(&passes, key, (void *)pass);
    if (pass == NO_STEP || !is_sampled(pass, ALL_PASSES)) return;
    fprintf(out, "{\"event\":\"%s\",\"pass\":%" PRIdPTR ",", every_bytecode ? "bytecode" : "line", pass);
    finish_step(t, true);
}

static void on_collecting(CollectionMoment moment) {
    static uint64_t count;
    static bool shown;
    if (moment == COLLECTION_BEGINS) shown = map_stacks_run_program() && is_sampled(++count, ALL_COLLECTIONS);
    if (!shown) return;
    if (moment == COLLECTION_BEGINS) {
        fputs("{\"event\":\"collecting\",", out);
    } else {
        bool full = moment == COLLECTION_ENDED_FULL;
        const CollectorRecord *record = &collector_records[full ? COLLECTOR_FULL : COLLECTOR_YOUNG];
        fprintf(out, "{\"event\":\"%s\",\"pass\":%" PRId64 ",\"cause\":\"%s\",", full ? "full" : "minor", record->count,
                record->cause);
    }
    finish_step(current_thread, false);
}

static void on_ran_out(Thread *t, Region region, size_t bytes, bool injected) {
    static int count;
    if (!map_stacks_run_program() || (t->bookkeeping && region != SPILLWAY_REGION_DIRECT) || count++ >= MOST_REFUSALS)
        return;
    fprintf(out, "{\"event\":\"refusal\",\"region\":\"%s\",\"request\":%zu,", region_name(region),
            MIN(bytes, (size_t)INT64_MAX));
    finish_step(t, false);
}

static bool is_programs_method(const Method *method) { return map_stacks_is_program(method->owner); }

void map_recorder_start(const char *path, bool bytecodes) {
    out = fopen(path, "wxe");
    if (!out) {
        printf("Error occurred during initialization of VM\nCannot create %s: %m\n", path);
        exit(1);
    }
    every_bytecode = bytecodes;
    listeners.collecting = on_collecting;
    listeners.ran_out = on_ran_out;
    stepper_start(is_programs_method, on_step);
}
