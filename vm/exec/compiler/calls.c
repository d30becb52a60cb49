/* calls.c: compiles calls and returns, and inlines small methods. An inlined call passes the same stack check and
 * spends the same budget as the real ones that it stands for. */
#include "vm/exec/compiler/compilation.h"
#include "vm/exec/interp.h"
#include "vm/exec/intrinsics.h"
#include "vm/exec/method_handle.h"
#include "vm/loader/class_block.h"
#include "vm/loader/member_lookup.h"

#include <string.h>

enum { MAX_INLINED_CELLS = 64, MAX_INLINED_TOTAL = 192, MAX_INLINED_FRAME_BYTES = 256, MAX_INLINED_CALLS = 16 };

static Operand in_frame(Register frame, size_t offset) { return at(frame, (int32_t)offset); }

static void return_to_caller(Compilation *c, bool has_result, Slot result, bool is_boolean) {
    flush_counts(c);
    if (has_result) asm_copy(c->a, RAX, use_integer(c, result));
    if (is_boolean) asm_immediate(c->a, X_AND, in_register(RAX), 1);
    if (c->scope->outer) {
        Register copy = spare_integer(c);
        if (has_result) {
            asm_copy(c->a, copy, RAX);
            define_integer(c, c->scope->result, copy);
        }
        return label_jump(c, ALWAYS, c->scope->done);
    }
    asm_op(c->a, WIDE | X_LOAD, FRAME, in_frame(FRAME, offsetof(Frame, caller)));
    asm_op(c->a, WIDE | X_LOAD, RDI, in_frame(FRAME, offsetof(Frame, pc)));
    if (has_result) {
        asm_op(c->a, X_LOAD_U16, RCX, at(RDI, offsetof(Insn, a)));
        asm_op(c->a, WIDE | X_STORE, RAX, at_index(FRAME, RCX, 3, sizeof(Frame)));
    }
    asm_immediate(c->a, WIDE | X_ADD, in_register(RDI), CALL_CELLS * sizeof(Insn));
    asm_op(c->a, X_INDIRECT, EXT_JUMP, at(RDI, 0));
    c->now.reachable = false;
}

/* Leaves the Method in RAX. */
static void select_method(Compilation *c, RegisterOp op, const Insn *pc) {
    if (op <= R_CALL_DIRECT) return asm_constant(c->a, RAX, pc->address);
    asm_op(c->a, X_LOAD, RAX, at(use_object(c, argument(c, pc, 0)), offsetof(Object, klass)));
    if (op == R_CALL_VIRTUAL)
        return asm_op(c->a, X_LOAD, RAX, at(RAX, (int32_t)(offsetof(Class, vtable) + pc->b * sizeof(LowPtr))));
    asm_constant(c->a, RCX, pc->address);
    asm_op(c->a, X_XOR, RCX, in_register(RAX));
    asm_immediate(c->a, X_AND, in_register(RCX), (SELECTION_CACHE_SIZE - 1) * sizeof(Selection));
    asm_constant(c->a, RDI, selection_key(0, pc->address));
    asm_op(c->a, WIDE | X_OR, RAX, in_register(RDI));
    asm_constant(c->a, RDI, (uintptr_t)selection_cache);
    asm_op(c->a, WIDE | X_CMP, RAX, at_index(RDI, RCX, 0, offsetof(Selection, key)));
    exit_if(c, IF_NOT_EQUAL);
    asm_op(c->a, WIDE | X_LOAD, RAX, at_index(RDI, RCX, 0, offsetof(Selection, selected)));
}

/* Of the Method in RAX. */
static void real_call(Compilation *c, const Insn *pc) {
    int32_t offset = call_operands(pc)->frame_offset;
    asm_op(c->a, WIDE | X_LOAD, RDI, at(RAX, offsetof(Method, code)));
    asm_op(c->a, X_LOAD, RAX, at(RDI, offsetof(Code, frame_bytes)));
    asm_op(c->a, WIDE | X_LEA, RAX, at_index(FRAME, RAX, 0, offset));
    asm_op(c->a, WIDE | X_CMP, RAX, IN_THREAD(stack_limit));
    exit_if(c, IF_ABOVE);
    asm_op(c->a, X_LOAD, RAX, IN_THREAD(budget));
    asm_immediate(c->a, X_SUB, in_register(RAX), 1);
    exit_if(c, IF_NEGATIVE);
    asm_op(c->a, X_STORE, RAX, IN_THREAD(budget));
    for (uint32_t i = call_operands(pc)->count; i--;)
        asm_op(c->a, WIDE | X_STORE, use_integer(c, argument(c, pc, i)),
               in_frame(FRAME, offset + sizeof(Frame) + i * sizeof(Value)));
    asm_constant(c->a, RAX, (uintptr_t)pc);
    asm_op(c->a, WIDE | X_STORE, RAX, in_frame(FRAME, offsetof(Frame, pc)));
    asm_op(c->a, WIDE | X_STORE, FRAME, in_frame(FRAME, offset + offsetof(Frame, caller)));
    asm_op(c->a, WIDE | X_STORE, RDI, in_frame(FRAME, offset + offsetof(Frame, code)));
    asm_immediate(c->a, WIDE | X_ADD, in_register(FRAME), offset);
    asm_immediate(c->a, WIDE | X_ADD, in_register(RDI), offsetof(Code, insns));
    asm_op(c->a, X_INDIRECT, EXT_JUMP, at(RDI, 0));
    c->now.reachable = false;
    make_entry(c, pc + CALL_CELLS);
}

/* The method that the call has always run so far, if that is known. */
static const Method *likely_target(RegisterOp op, const Insn *pc) {
    if (op <= R_CALL_DIRECT) return low_to(pc->address);
    const Class *receiver = call_expected_receiver(pc);
    if (!receiver) return NULL;
    if (op == R_CALL_VIRTUAL) return low_to(receiver->vtable[pc->b]);
    const Selection *cached = selection_slot(low_from(receiver), pc->address);
    return cached->key == selection_key(low_from(receiver), pc->address) ? cached->selected : NULL;
}

static void check_target(Compilation *c, RegisterOp op, const Insn *pc, const Method *target) {
    if (op <= R_CALL_DIRECT) return;
    if (op == R_CALL_VIRTUAL) {
        select_method(c, op, pc);
        asm_immediate(c->a, X_CMP, in_register(RAX), (int32_t)low_from(target));
    } else {
        asm_immediate(c->a, X_CMP, at(use_object(c, argument(c, pc, 0)), offsetof(Object, klass)),
                      (int32_t)low_from(call_expected_receiver(pc)));
    }
    exit_to(c, IF_NOT_EQUAL, c->pc, op_outdated);
}

static bool may_write(const Code *code, uint32_t reg) {
    for (uint32_t i = 0; i < code->insn_count; i++)
        if (op_has_result(code->info[i].op) && code->insns[i].a == reg) return true;
    return false;
}

static bool is_small(const Compilation *c, const Code *code) {
    return code != &unprepared_code && !code->catch_count && code->insn_count <= MAX_INLINED_CELLS &&
           code->frame_bytes <= MAX_INLINED_FRAME_BYTES &&
           c->inlining.instructions + code->insn_count <= MAX_INLINED_TOTAL && c->inlining.calls < MAX_INLINED_CALLS;
}

/* A jump to the very next byte is taken back. */
static void place_end(Compilation *c, Label *done) {
    enum { JUMP_BYTES = 5 };
    if (done->last_jump && done->last_jump == c->a->count && c->last_label < c->a->count) {
        int32_t to_earlier;
        memcpy(&to_earlier, c->a->items + c->a->count - sizeof to_earlier, sizeof to_earlier);
        done->last_jump += to_earlier;
        c->a->count -= JUMP_BYTES;
    }
    label_place(c, done);
}

static void inline_body(Compilation *c, const Insn *pc, Code *code) {
    Scope *outer = c->scope;
    Scope scope = {.outer = outer,
                   .code = code,
                   .slots = ARENA_NEW(c->scratch, Slot, code->register_count),
                   .labels = ARENA_NEW(c->scratch, Label *, code->insn_count),
                   .result = slot_of(c, pc->a),
                   .free = outer->free + (Slot)(code->register_count * sizeof(Value)),
                   .frame_offset = outer->frame_offset + call_operands(pc)->frame_offset,
                   .done = ARENA_NEW(c->scratch, Label, 1)};
    for (uint32_t reg = 0; reg < code->register_count; reg++) {
        scope.slots[reg] = outer->free + (Slot)(reg * sizeof(Value));
        if (reg >= code->method->argument_count) continue;
        if (may_write(code, reg))
            define_copy(c, scope.slots[reg], argument(c, pc, reg));
        else
            scope.slots[reg] = argument(c, pc, reg);
    }
    c->inlining.instructions += code->insn_count;
    c->inlining.calls++;
    c->inlining.stack_bytes = MAX(c->inlining.stack_bytes, scope.frame_offset + code->frame_bytes);
    code->is_inlined = true;
    c->scope = &scope;
    compile_scope(c);
    c->scope = outer;
    place_end(c, scope.done);
    forget_slots_from(c, outer->free);
}

static void inline_within_inlined(Compilation *c, RegisterOp op, const Insn *pc, const Method *target) {
    if (!target || !is_small(c, target->code)) return leave_to_interpreter(c, NULL);
    check_target(c, op, pc, target);
    asm_immediate(c->a, X_ADD, in_register(INLINED_CALLS), 1);
    inline_body(c, pc, target->code);
}

/* The stack that it needs is known only at the end. If the attempt fails, all that it wrote is taken back. */
static bool try_inlining(Compilation *c, RegisterOp op, const Insn *pc, const Method *target) {
    memset(&c->inlining, 0, sizeof c->inlining);
    if (!target || !is_small(c, target->code)) return false;
    Knowledge before = c->now;
    size_t start = c->a->count, exits = c->exits.count;
    c->now.has_side_effect = false;
    check_target(c, op, pc, target);
    asm_op(c->a, WIDE | X_LEA, RAX, at(FRAME, INT32_MAX));
    size_t stack_bytes_end = c->a->count;
    asm_op(c->a, WIDE | X_CMP, RAX, IN_THREAD(stack_limit));
    exit_if(c, IF_ABOVE);
    asm_immediate(c->a, X_CMP, IN_THREAD(budget), MAX_INLINED_CALLS);
    exit_if(c, IF_LESS);
    asm_constant(c->a, INLINED_CALLS, 1);
    inline_body(c, pc, target->code);
    if (c->inlining.abandoned || !c->now.reachable) {
        memset(&c->inlining, 0, sizeof c->inlining);
        c->now = before;
        c->a->count = start;
        c->exits.count = exits;
        return false;
    }
    memcpy(c->a->items + stack_bytes_end - sizeof(int32_t), &c->inlining.stack_bytes, sizeof(int32_t));
    asm_op(c->a, X_SUB_FROM_MEMORY, INLINED_CALLS, IN_THREAD(budget));
    return true;
}

static void call(Compilation *c, RegisterOp op, const Insn *pc) {
    if (op != R_CALL_STATIC) use_object(c, argument(c, pc, 0));
    const Method *target = likely_target(op, pc);
    if (c->scope->outer) return inline_within_inlined(c, op, pc, target);
    if (try_inlining(c, op, pc, target)) return;
    select_method(c, op, pc);
    real_call(c, pc);
}

static void follow_reference(Compilation *c, Register object, uint32_t offset) {
    asm_op(c->a, X_LOAD, RAX, at(object, (int32_t)offset));
    asm_shift(c->a, WIDE, EXT_SHL, RAX, 3);
}

/* The interpreter takes what selects by its receiver, and a handle whose target is another such method. */
static bool call_method_handle(Compilation *c, const Insn *pc) {
    const Method *method = low_to(pc->address);
    if (c->scope->outer || (method_is_static(method) && method_handle_linker_selects(method))) return false;
    if (!method_is_static(method)) {
        follow_reference(c, use_object(c, argument(c, pc, 0)), known.handle_form);
        follow_reference(c, RAX, known.form_vmentry);
    } else {
        if (method->name == SYMBOL("linkToSpecial")) use_object(c, argument(c, pc, 0));
        asm_copy(c->a, RAX, use_integer(c, argument(c, pc, call_operands(pc)->count - 1)));
    }
    follow_reference(c, RAX, known.member_method);
    asm_op(c->a, X_LOAD, RAX, at(RAX, (int32_t)known.resolved_vm_method));
    asm_op(c->a, X_LOAD_U16, RCX, at(RAX, offsetof(Method, flags)));
    asm_immediate(c->a, X_AND, in_register(RCX), METHOD_POLYMORPHIC);
    exit_if(c, IF_NOT_EQUAL);
    real_call(c, pc);
    return true;
}

/* The arguments go to the free room above the frame, and the result after them. Returns the result's slot. */
static Slot call_intrinsic_function(Compilation *c, uint16_t number, const uint16_t *arguments, uint32_t count) {
    Slot first = c->scope->free, result = first + (Slot)(count * sizeof(Value));
    for (uint32_t i = 0; i < count; i++)
        asm_op(c->a, WIDE | X_STORE, use_integer(c, slot_of(c, arguments ? arguments[i] : i)),
               in_frame(FRAME, first + i * sizeof(Value)));
    forget_slots_from(c, first);
    asm_op(c->a, WIDE | X_LEA, RDI, at(FRAME, first));
    asm_op(c->a, WIDE | X_LEA, RCX, at(FRAME, result));
    call_predicate(c, intrinsic_functions[number]);
    return result;
}

static void call_intrinsic(Compilation *c, const Insn *pc) {
    const Method *method = low_to(pc->address);
    if (!method_is_static(method)) use_object(c, argument(c, pc, 0));
    if (compile_short_intrinsic(c, pc)) return;
    Slot result = call_intrinsic_function(c, pc->b, call_arguments(pc), call_operands(pc)->count);
    exit_if(c, IF_EQUAL);
    c->now.has_side_effect = true;
    if (method->result_type != 'V') define_copy(c, slot_of(c, pc->a), result);
    forget_slots_from(c, c->scope->free);
}

static void try_intrinsic(Compilation *c, const Insn *pc) {
    const Method *method = c->scope->code->method;
    Slot result = call_intrinsic_function(c, pc->b, NULL, method->argument_count);
    if (c->scope->outer) {
        exit_if(c, IF_EQUAL);
    } else {
        make_entry(c, pc + 1);
        label_jump(c, IF_EQUAL, c->scope->labels[pc + 1 - c->scope->code->insns]);
    }
    c->now.has_side_effect = true;
    return_to_caller(c, method->result_type != 'V', result, false);
}

static void check_finalizer(Compilation *c, Slot object) {
    if (object == c->now.unfinalizable) return;
    asm_op(c->a, X_LOAD, RAX, at(use_integer(c, object), offsetof(Object, klass)));
    asm_op(c->a, X_LOAD_U8, RAX, at(RAX, offsetof(Class, has_finalizer)));
    asm_op(c->a, X_TEST, RAX, in_register(RAX));
    exit_if(c, IF_NOT_EQUAL);
}

bool compile_call_or_return(Compilation *c, RegisterOp op, const Insn *pc) {
    switch (op) {
    case R_CALL_STATIC ... R_CALL_INTERFACE: call(c, op, pc); break;
    case R_CALL_POLYMORPHIC: return call_method_handle(c, pc);
    case R_CALL_INTRINSIC: call_intrinsic(c, pc); break;
    case R_CALL_OBJECT_INIT: check_finalizer(c, argument(c, pc, 0)); break;
    case R_TRY_INTRINSIC: try_intrinsic(c, pc); break;
    case R_RETURN ... R_RETURN_VOID:
        return_to_caller(c, op != R_RETURN_VOID, slot_of(c, pc->b), op == R_RETURN_BOOLEAN);
        break;
    default: return false;
    }
    return true;
}
