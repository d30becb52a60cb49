#include "vm/exec/probe.h"

#include "vm/core/known.h"
#include "vm/core/revision.h"
#include "vm/exec/code.h"
#include "vm/exec/compiler/compiler.h"
#include "vm/exec/intrinsics.h"
#include "vm/loader/class_drafts.h"

typedef VEC(uint16_t) Probes;

bool probe_is_for_debugger, probe_everything, probe_every_return;
static bool all_are_wanted;
static Map probes_of_method;

static Probes *probes_of(const Method *method) { return map_get(&probes_of_method, MAP_KEY(method_original(method))); }

static uint16_t *find(const Method *method, uint16_t bci) {
    const Probes *probes = probes_of(method);
    for (size_t i = 0; probes && i < probes->count; i++)
        if (probes->items[i] == bci) return &probes->items[i];
    return NULL;
}

bool probe_is_set(const Method *method, uint16_t bci) { return find(method, bci); }

bool probe_any_in(const Method *method) { return probes_of(method); }

bool probe_are_idle_in(const Method *method) { return !all_are_wanted && !probe_any_in(method); }

void probe_want_all(bool wanted) {
    if (wanted) probe_begin_everything();
    if (wanted != all_are_wanted) compiler_discard_all();
    all_are_wanted = wanted;
}

bool probe_needs_frame(const Method *method) {
    return probe_any_in(method) || method_original(method)->flags & METHOD_REDEFINED;
}

bool probe_has_shortcut(const Method *method) {
    return intrinsic_number(method) || (method->owner == known.Object && method_is_constructor(method));
}

void probe_call_for_real(const Method *callee) {
    compiler_discard_all();
    FOR_EACH_CODE (code) {
        for (uint32_t i = 0; i < code->insn_count; i++) {
            RegisterOp op = code->info[i].op;
            if ((op == R_CALL_INTRINSIC || op == R_CALL_OBJECT_INIT) && code->insns[i].address == low_from(callee))
                code_set_op(code, &code->insns[i], method_is_static(callee) ? R_CALL_STATIC : R_CALL_DIRECT);
        }
    }
}

void probe_add(Method *method, uint16_t bci) {
    probe_begin_everything();
    bool is_new = !probe_is_set(method, bci);
    bool had_shortcut = probe_has_shortcut(method);
    Probes *probes = probes_of(method);
    if (!probes) map_put(&probes_of_method, MAP_KEY(method), probes = checked_calloc(1, sizeof *probes));
    VEC_PUSH(*probes, bci);
    if (had_shortcut) probe_call_for_real(method);
    if (had_shortcut || (is_new && !probe_everything))
        code_retranslate(method);
    else
        compiler_discard(method->code);
}

void probe_remove(Method *method, uint16_t bci) {
    uint16_t *probe = find(method, bci);
    if (!probe) return;
    Probes *probes = probes_of(method);
    *probe = VEC_POP(*probes);
    if (!probes->count) probe_forget(method);
    if (probe_everything)
        compiler_discard(method->code);
    else if (!probe_is_set(method, bci))
        code_retranslate(method);
}

void probe_forget(const Method *method) {
    Probes *probes = probes_of(method);
    if (!probes) return;
    map_remove(&probes_of_method, MAP_KEY(method));
    VEC_FREE(*probes);
    free(probes);
}

uint32_t probe_stack_depth(const Frame *frame) { return frame->pc->b; }

static void announce_returns(Code *code) {
    compiler_discard(code);
    for (uint32_t i = 0; i < code->insn_count; i++)
        if (code->info[i].op >= R_RETURN && code->info[i].op <= R_RETURN_VOID)
            code_set_op(code, &code->insns[i], R_RETURN_ANNOUNCED);
}

void probe_returns_of(Frame *frame) { announce_returns(frame->code); }

void probe_all_returns(void) {
    if (probe_every_return) return;
    probe_every_return = true;
    class_drafts_forget();
    compiler_discard_all();
    FOR_EACH_CODE (code) announce_returns(code);
}

static Insn *find_op(Code *code, RegisterOp op, int32_t bci) {
    for (uint32_t i = 0; i < code->insn_count; i++)
        if (code->info[i].op == op && (bci < 0 || code->info[i].bci == bci)) return &code->insns[i];
    return NULL;
}

static void move_frame(Frame *frame, Code *code, Insn *pc) {
    if (find_op(frame->code, R_RETURN_ANNOUNCED, -1)) announce_returns(code);
    frame->code = code;
    frame->pc = pc;
}

/* At a probe every value is in its own register, so all translations agree on what the frame holds. */
void probe_catch_up(Frame *frame) {
    Code *old = frame->code;
    for (Code *code = method_original(old->method)->code; code && code != old; code = code->replaced) {
        Insn *probe = code->frame_bytes == old->frame_bytes ? find_op(code, R_PROBE, frame_bci(frame)) : NULL;
        if (!probe) continue;
        move_frame(frame, code, probe);
        return;
    }
}

/* NULL if there are several, as in a subroutine. */
static Insn *find_only_call(Code *code, int32_t bci) {
    Insn *found = NULL;
    for (uint32_t i = 0; i < code->insn_count; i++) {
        if (code->info[i].bci != bci || !code_is_call(code, i)) continue;
        if (found) return NULL;
        found = &code->insns[i];
    }
    return found;
}

/* A frame that has called C must stay, since that C code holds its instruction. */
static void move_callers(Thread *t) {
    for (Frame *callee = t->frame, *frame; callee && (frame = callee->caller); callee = frame) {
        if (!frame_method(callee) || !frame_method(frame)) continue;
        Code *newest = method_original(frame_method(frame))->code;
        if (frame->code == newest) continue;
        Insn *call = newest->frame_bytes == frame->code->frame_bytes ? find_only_call(newest, frame_bci(frame)) : NULL;
        if (call) move_frame(frame, newest, call);
    }
}

/* Where a loop starts every value is in its own register too. So it is where a method starts, but for its monitor. */
static void add_probes_at_starts(Code *code) {
    for (uint32_t i = code->method->access & ACC_SYNCHRONIZED ? 1 : 0; i < code->insn_count; i++)
        if (code->info[i].op == R_WARM) code_set_op(code, &code->insns[i], R_PROBE);
}

void probe_begin_everything(void) {
    if (!probe_is_for_debugger) return;
    if (!probe_everything) {
        probe_everything = true;
        class_drafts_forget();
        compiler_discard_all();
        FOR_EACH_CLASS (klass)
            for (uint32_t i = 0; i < klass->file.method_count; i++) code_retranslate(&klass->methods[i]);
        FOR_EACH_CODE (code)
            if (code->method && code != method_original(code->method)->code) add_probes_at_starts(code);
    }
    FOR_EACH_THREAD (t) move_callers(t);
}
