#include "vm/exec/compiler/compiler.h"

#include "vm/core/flags.h"
#include "vm/core/hooks.h"
#include "vm/exec/code.h"
#include "vm/exec/compiler/compilation.h"

#include <string.h>
#include <sys/mman.h>

/* Machine code is never freed piece by piece: when the space is full, all of it is discarded. */
enum { SPACE_BYTES = 48 * MIB, CODE_ALIGNMENT = 32, MAX_BACKOFF = 16, HOLD_TURNS = 20000 };

static uint8_t *space;
static size_t space_used;

int32_t compiler_first_heat(void) {
    return FLAG(SpillwayCompileThreshold) ? (int32_t)FLAG(SpillwayCompileThreshold) : INT32_MAX;
}

uint32_t compiler_hold;

void compiler_hold_off(void) { compiler_hold = HOLD_TURNS; }

static void restore_handlers(Code *code) {
    if (!code->is_compiled) return;
    for (uint32_t i = 0; i < code->insn_count; i++)
        if (code->info[i].op != R_DATA) code->insns[i].run = op_handler(code->info[i].op, &code->insns[i]);
    code->is_compiled = false;
    code->heat = compiler_first_heat();
}

void compiler_discard_all(void) {
    if (!space_used) return;
    FOR_EACH_CODE (code) {
        restore_handlers(code);
        code->is_inlined = false;
    }
    space_used = 0;
}

void compiler_discard(Code *code) {
    if (code->is_inlined)
        compiler_discard_all();
    else
        restore_handlers(code);
}

/* NULL if the system allows no executable memory, which leaves the interpreter to do everything. */
static uint8_t *install(const Assembler *a) {
    if (!space)
        space = mmap(NULL, SPACE_BYTES, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
                     -1, 0);
    if (space == MAP_FAILED || a->count > SPACE_BYTES) return NULL;
    if (space_used + a->count > SPACE_BYTES) {
        compiler_discard_all();
        return NULL;
    }
    uint8_t *start = memcpy(space + space_used, a->items, a->count);
    space_used += ALIGN_UP(a->count, CODE_ALIGNMENT);
    return start;
}

static void translate_to_machine_code(Code *code) {
    static Assembler buffer; /* keeps its memory from one method to the next */
    buffer.count = 0;
    SCRATCH_ARENA(scratch);
    Scope scope = {
        .code = code, .labels = ARENA_NEW(&scratch, Label *, code->insn_count), .free = (Slot)code->frame_bytes};
    Compilation c = {.a = &buffer, .scratch = &scratch, .scope = &scope};
    for (uint32_t i = 0; i < code->catch_count; i++) make_entry(&c, &code->insns[code->catches[i].target]);
    compile_scope(&c);
    compile_exits(&c);
    VEC_FREE(c.exits);

    uint8_t *start = install(&buffer);
    restore_handlers(code);
    for (uint32_t i = 0; start && i < code->insn_count; i++)
        if (scope.labels[i] && scope.labels[i]->is_entry)
            code->insns[i].run = (Handler)(start + scope.labels[i]->position);
    code->is_compiled = start;
}

static int64_t total_nanos;

int64_t compiler_total_nanos(void) { return total_nanos; }

void compiler_compile(Code *code) {
    int64_t start = upcalls.now();
    if (FLAG(SpillwayCompileThreshold)) translate_to_machine_code(code);
    total_nanos += upcalls.now() - start;
    /* Each new attempt waits twice as long, so that code which never settles costs little. */
    code->heat = (int32_t)MIN((int64_t)compiler_first_heat() << code->compilations, INT32_MAX);
    if (code->compilations < MAX_BACKOFF) code->compilations++;
}

__attribute__((noinline)) static void run_once(Thread *t) {
    t->frame->pc->run(t->frame->pc, t->frame, t);
    __asm__ volatile("" ::: "rbx", "r12", "r13", "r14", "r15", "memory");
}

void compiler_run_until(Thread *t, const Frame *entry) {
    while (t->frame != entry) run_once(t);
}
