/* Blocks are translated in order. If a backward edge changes what a block may assume, the pass is made again. */
#include "vm/exec/translate.h"

#include "vm/classfile/bytecode.h"
#include "vm/classfile/descriptor.h"
#include "vm/core/known.h"
#include "vm/core/revision.h"
#include "vm/exec/code.h"
#include "vm/exec/emit_counts.h"
#include "vm/exec/flow.h"
#include "vm/exec/intrinsics.h"
#include "vm/exec/native_call.h"
#include "vm/exec/probe.h"

#include <string.h>

static char pushed_type(Opcode opcode) { return strchr(opcode_info[opcode].effect, '>')[1]; }

static void unary(Emitter *e, RegisterOp op, char type) { emit_producing(e, op, type, stack_pop(e), 0); }

static void binary(Emitter *e, RegisterOp op, char type) {
    uint16_t right = stack_pop(e), left = stack_pop(e);
    emit_producing(e, op, type, left, third_operand(right));
}

static void integer_operation(Emitter *e, Operation operation, bool wide) {
    const StackEntry *right = stack_top(e);
    int64_t value = right->constant;
    bool divides = operation == OPERATION_DIV || operation == OPERATION_REM;
    if (right->is_constant && value == (int32_t)value && !(divides && (value == 0 || value == -1))) {
        e->depth--;
        emit_producing(e, (wide ? R_LONG_IMM_ADD : R_INT_IMM_ADD) + operation, wide ? 'J' : 'I', stack_pop(e),
                       (int32_t)value);
    } else {
        binary(e, (wide ? R_LONG_ADD : R_INT_ADD) + operation, wide ? 'J' : 'I');
    }
}

static void arithmetic(Emitter *e, Opcode opcode) {
    char type = pushed_type(opcode);
    Operation operation = opcode < OP_ishl ? (opcode - OP_iadd) / 4 : OPERATION_SHL + (opcode - OP_ishl) / 2;
    if (type == 'I' || type == 'J')
        integer_operation(e, operation, type == 'J');
    else
        binary(e, (type == 'F' ? R_FLOAT_ADD : R_DOUBLE_ADD) + operation, type);
}

static void push_literal(Emitter *e, const Bytecode *op) {
    Value value = {0};
    switch (op->opcode) {
    case OP_iconst_m1 ... OP_iconst_5: value.j = (int)op->opcode - OP_iconst_0; break;
    case OP_lconst_0 ... OP_lconst_1: value.j = op->opcode - OP_lconst_0; break;
    case OP_fconst_0 ... OP_fconst_2: value.f = (float)(op->opcode - OP_fconst_0); break;
    case OP_dconst_0 ... OP_dconst_1: value.d = op->opcode - OP_dconst_0; break;
    default: value.j = op->operand;
    }
    stack_push_constant(e, kind_of_type(pushed_type(op->opcode)), value.j);
}

static void load_constant(Emitter *e, uint16_t index) {
    const ClassFile *file = &e->method->owner->file;
    const uint8_t *bytes = classfile_constant(file, index);
    ConstantTag tag = classfile_tag(file, index);
    if (tag == CONSTANT_INTEGER || tag == CONSTANT_FLOAT)
        return stack_push_constant(e, KIND_NARROW, (int32_t)read_u4(bytes));
    if (tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE)
        return stack_push_constant(e, KIND_WIDE, (int64_t)read_u8(bytes));
    emit_producing(e, R_UNLINKED, 'L', 0, 0);
    char type = tag == CONSTANT_DYNAMIC ? descriptor_type(classfile_descriptor_of(file, index)) : 'L';
    if (type != 'L') unary(e, R_UNBOX, type);
}

static void access_element(Emitter *e, Opcode opcode) {
    bool stores = opcode >= OP_iastore;
    char type = "IJFDLBCS"[opcode - (stores ? OP_iastore : OP_iaload)];
    if (!stores) return binary(e, R_GET_ELEMENT_BOOLEAN + storage_of(type), type);
    uint16_t value = stack_pop(e), index = stack_pop(e), array = stack_pop(e);
    emit(e, R_PUT_ELEMENT_BOOLEAN + storage_of(type), value, array, third_operand(index));
}

static void access_field(Emitter *e, const Bytecode *op) {
    bool stores = op->opcode == OP_putstatic || op->opcode == OP_putfield;
    uint16_t value = stores ? stack_pop(e) : 0;
    uint16_t object = op->opcode >= OP_getfield ? stack_pop(e) : 0;
    char type = descriptor_type(classfile_descriptor_of(&e->method->owner->file, op->operand));
    if (stores)
        emit(e, R_UNLINKED, value, object, 0);
    else
        emit_producing(e, R_UNLINKED, type, object, 0);
}

/* These calls are linked by Java code, which gives them one more argument. */
static bool takes_appendix(const Emitter *e, const Bytecode *op) {
    if (op->opcode != OP_invokevirtual) return op->opcode == OP_invokedynamic;
    const Class *from = e->method->owner;
    MemberRef ref = classfile_member_ref(&from->file, op->operand);
    const Symbol *owner_name = class_name_at(from, ref.owner);
    const Class *owner = owner_name == known.VarHandle->name ? known.VarHandle : known.MethodHandle;
    if (owner_name != owner->name) return false;
    const Method *method = class_declared_method(owner, class_symbol(from, ref.name), NULL);
    return method && method->flags & METHOD_POLYMORPHIC && method->access & ACC_PUBLIC;
}

/* The verifier lets any object pass for an interface, even as the receiver of its own special calls. */
static void check_special_receiver(Emitter *e, uint16_t index, uint32_t count) {
    const Class *from = e->method->owner;
    if (!class_is_interface(from) ||
        classfile_utf8_equals(&from->file, classfile_member_ref(&from->file, index).name, "<init>"))
        return;
    stack_settle_constants(e, count);
    emit(e, R_CHECK_CAST, CAST_OF_RECEIVER, e->stack[e->depth - count].reg,
         (int32_t)low_from(class_original(e->method->owner)));
}

static void invoke(Emitter *e, const Bytecode *op) {
    const char *p = classfile_descriptor_of(&e->method->owner->file, op->operand) + 1;
    uint32_t count = op->opcode != OP_invokestatic && op->opcode != OP_invokedynamic;
    for (; *p != ')'; p = descriptor_skip(p)) count++;
    if (probe_is_for_debugger) stack_settle(e, e->depth - count); /* so that the frame can move to other code */
    if (op->opcode == OP_invokespecial) check_special_receiver(e, op->operand, count);
    bool appendix = takes_appendix(e, op);
    if (appendix) {
        /* Nothing may come between the two instructions, since linking the first fills in the second. */
        stack_settle_constants(e, count);
        emit_producing(e, R_UNLINKED, 'L', 0, 0);
        e->depth_at_start = e->depth;
    }
    RegisterOp linked = op->opcode == OP_invokedynamic ? R_CALL_STATIC : R_CALL_DIRECT;
    emit_call(e, appendix ? linked : R_UNLINKED, count + appendix, descriptor_type(p + 1));
}

static void new_multi_array(Emitter *e, uint32_t dimensions) {
    stack_settle(e, e->depth);
    e->depth -= dimensions;
    emit_producing(e, R_UNLINKED, 'L', stack_register(e, e->depth), 0);
}

static RegisterOp opposite(RegisterOp condition) { return R_IF_INT_EQ + ((condition - R_IF_INT_EQ) ^ 1); }

static void branch(Flow *flow, RegisterOp op, uint16_t a, uint16_t b, uint32_t target) {
    enum { COUNTED_WAY_CELLS = 2, CONDITIONAL_BYTES = 3 };
    Emitter *e = flow->e;
    stack_settle(e, e->depth);
    if (counter_of_outcome(e, target)) {
        emit(e, opposite(op), a, b, (1 + COUNTED_WAY_CELLS) * sizeof(Insn));
        emit_counted_jump(flow, 0, target);
        return emit_count(e, counter_of_outcome(e, e->bci + CONDITIONAL_BYTES));
    }
    Insn *insn = emit(e, op, a, b, 0);
    flow_branch(flow, insn, &insn->imm, target);
}

static void branch_on_pair(Flow *flow, RegisterOp op, bool swapped, uint32_t target) {
    uint16_t right = stack_pop(flow->e), left = stack_pop(flow->e);
    branch(flow, op, swapped ? right : left, swapped ? left : right, target);
}

static void branch_on_ints(Flow *flow, Condition condition, uint32_t target) {
    Emitter *e = flow->e;
    int64_t value = stack_top(e)->constant;
    if (!stack_top(e)->is_constant || value != (int16_t)value)
        return branch_on_pair(flow, R_IF_INT_EQ + condition, false, target);
    e->depth--;
    branch(flow, R_IF_IMM_EQ + condition, stack_pop(e), (uint16_t)value, target);
}

static bool has_probe(const Emitter *e, uint32_t bci) {
    return probe_everything || (e->probed && probe_is_set(e->method, bci));
}

/* A comparison that only feeds a branch is fused with it, and `op` grows to cover both. */
static void compare(Flow *flow, Bytecode *op) {
    static const Condition mirrored[] = {CONDITION_EQ, CONDITION_NE, CONDITION_GT,
                                         CONDITION_LE, CONDITION_LT, CONDITION_GE};
    Emitter *e = flow->e;
    uint32_t next_bci = e->bci + op->length;
    Bytecode next;
    if (flow->block_number[next_bci] || has_probe(e, next_bci) ||
        counters_find(e->counters, SPILLWAY_COUNT_LINE, next_bci, 0) ||
        !bytecode_decode(&e->bytecode, next_bci, &next) || next.opcode < OP_ifeq || next.opcode > OP_ifle)
        return binary(e, R_LCMP + (op->opcode - OP_lcmp), 'I');
    RegisterOp family = op->opcode == OP_lcmp ? R_IF_LONG_EQ : op->opcode <= OP_fcmpg ? R_IF_FLOAT_EQ : R_IF_DOUBLE_EQ;
    /* fcmpl(a, b) is -fcmpg(b, a). */
    bool swapped = op->opcode == OP_fcmpl || op->opcode == OP_dcmpl;
    Condition condition = next.opcode - OP_ifeq;
    e->bci = next_bci;
    branch_on_pair(flow, family + (swapped ? mirrored[condition] : condition), swapped, next.operand);
    op->length += next.length;
}

/* Sets the offset that lies `position` bytes after the switch, which is instruction number `at`. */
static void aim_case(Flow *flow, size_t at, size_t position, uint32_t target) {
    Emitter *e = flow->e;
    int32_t way = counter_of_outcome(e, target) ? emit_counted_jump(flow, at, target) : 0;
    int32_t *offset = (int32_t *)((char *)&e->insns.items[at] + position);
    if (way)
        *offset = way;
    else
        flow_branch(flow, &e->insns.items[at], offset, target);
}

static void switch_on_int(Flow *flow, const Bytecode *op) {
    Emitter *e = flow->e;
    uint16_t key = stack_pop(e);
    stack_settle(e, e->depth);
    size_t at = e->insns.count;
    emit(e, op->opcode == OP_tableswitch ? R_TABLE_SWITCH : R_LOOKUP_SWITCH, key, op->extra, 0);
    SwitchRow *rows = emit_data(e, op->extra * sizeof(SwitchRow));
    for (int32_t i = 0; i < op->extra; i++) rows[i].key = bytecode_switch_case(op, e->bci, i).key;
    for (int32_t i = 0; i < op->extra; i++)
        aim_case(flow, at, sizeof(Insn) + i * sizeof(SwitchRow) + offsetof(SwitchRow, offset),
                 bytecode_switch_case(op, e->bci, i).target);
    aim_case(flow, at, offsetof(Insn, imm), op->operand);
}

static void return_from_method(Flow *flow) {
    Emitter *e = flow->e;
    char type = e->method->result_type;
    const char *narrow = strchr("BCS", type);
    if (narrow && !e->method->owner->from_image) unary(e, R_I2B + (type == 'B' ? 0 : type == 'C' ? 1 : 2), 'I');
    e->depth_at_start = e->depth;
    uint16_t result = type == 'V' ? 0 : stack_pop(e);
    if (flow->uses_monitors || e->method->access & ACC_SYNCHRONIZED || e->method->flags & METHOD_RESERVED_STACK)
        emit(e, R_LEAVE, 0, (e->method->access & ACC_SYNCHRONIZED) != 0, 0);
    RegisterOp plain = type == 'V' ? R_RETURN_VOID : type == 'Z' ? R_RETURN_BOOLEAN : R_RETURN;
    emit(e, probe_every_return ? R_RETURN_ANNOUNCED : plain, 0, result, 0);
}

static void return_from_bytecode(Flow *flow) {
    Emitter *e = flow->e;
    if (class_original(e->method->owner) == known.Object && method_is_constructor(e->method)) {
        stack_push_local(e, 0, 'L');
        emit_call(e, R_CALL_OBJECT_INIT, 1, 'V');
    }
    return_from_method(flow);
}

static void translate_instruction(Flow *flow, Bytecode *op) {
    Emitter *e = flow->e;
    Opcode opcode = op->opcode;
    switch (opcode) {
    case OP_nop: break;
    case OP_aconst_null ... OP_sipush: push_literal(e, op); break;
    case OP_ldc ... OP_ldc2_w: load_constant(e, op->operand); break;
    case OP_iload ... OP_aload: stack_push_local(e, op->operand, pushed_type(opcode)); break;
    case OP_istore ... OP_astore: stack_store(e, op->operand); break;
    case OP_iaload ... OP_saload:
    case OP_iastore ... OP_sastore: access_element(e, opcode); break;
    case OP_pop ... OP_pop2: stack_drop(e, opcode - OP_pop + 1); break;
    case OP_dup ... OP_dup2_x2: stack_duplicate(e, (opcode - OP_dup) / 3 + 1, (opcode - OP_dup) % 3); break;
    case OP_swap:
        stack_duplicate(e, 1, 1);
        stack_drop(e, 1);
        break;
    case OP_iadd ... OP_drem:
    case OP_ishl ... OP_lxor: arithmetic(e, opcode); break;
    case OP_ineg ... OP_dneg: unary(e, R_INT_NEG + (opcode - OP_ineg), pushed_type(opcode)); break;
    case OP_iinc: {
        uint16_t reg = stack_release_local(e, op->operand);
        emit(e, R_INT_IMM_ADD, reg, reg, op->extra);
        break;
    }
    case OP_i2l ... OP_i2s: unary(e, R_I2L + (opcode - OP_i2l), pushed_type(opcode)); break;
    case OP_lcmp ... OP_dcmpg: compare(flow, op); break;
    case OP_ifeq ... OP_ifle: branch(flow, R_IF_IMM_EQ + (opcode - OP_ifeq), stack_pop(e), 0, op->operand); break;
    case OP_if_icmpeq ... OP_if_icmple: branch_on_ints(flow, opcode - OP_if_icmpeq, op->operand); break;
    case OP_if_acmpeq ... OP_if_acmpne:
        branch_on_pair(flow, R_IF_LONG_EQ + (opcode - OP_if_acmpeq), false, op->operand);
        break;
    case OP_ifnull ... OP_ifnonnull:
        branch(flow, R_IF_NULL + (opcode - OP_ifnull), stack_pop(e), 0, op->operand);
        break;
    case OP_goto: branch(flow, R_GOTO, 0, 0, op->operand); break;
    case OP_jsr: flow_call_subroutine(flow, op->operand, e->bci + op->length); break;
    case OP_ret: flow_return_from_subroutine(flow, op->operand); break;
    case OP_tableswitch ... OP_lookupswitch: switch_on_int(flow, op); break;
    case OP_ireturn ... OP_return: return_from_bytecode(flow); break;
    case OP_getstatic ... OP_putfield: access_field(e, op); break;
    case OP_invokevirtual ... OP_invokedynamic: invoke(e, op); break;
    case OP_new: emit_producing(e, R_UNLINKED, 'L', 0, 0); break;
    case OP_newarray: {
        const Class *array_class = known.primitives[(uint8_t)type_of_array_code(op->operand)]->array_class;
        emit_producing(e, R_NEW_ARRAY, 'L', stack_pop(e), (int32_t)low_from(array_class));
        break;
    }
    case OP_anewarray:
    case OP_instanceof: unary(e, R_UNLINKED, pushed_type(opcode)); break;
    case OP_multianewarray: new_multi_array(e, op->extra); break;
    case OP_arraylength: unary(e, R_ARRAY_LENGTH, 'I'); break;
    case OP_checkcast:
        emit(e, R_UNLINKED, 0, stack_pop(e), 0);
        e->depth++;
        break;
    case OP_athrow: emit(e, R_THROW, 0, stack_pop(e), 0); break;
    case OP_monitorenter ... OP_monitorexit:
        emit(e, R_MONITOR_ENTER + (opcode - OP_monitorenter), 0, stack_pop(e), 0);
        break;
    default: fatal("the decoder let %s through", opcode_info[opcode].name);
    }
}

static void translate_block(Flow *flow, uint32_t number) {
    Emitter *e = flow->e;
    uint32_t end = flow->block_starts.items[number + 1];
    Bytecode op = {0};
    for (uint32_t bci = flow->block_starts.items[number]; bci < end; bci += op.length) {
        bytecode_decode(&e->bytecode, bci, &op);
        e->bci = bci;
        e->depth_at_start = e->depth;
        if (e->locals_changed) flow_reach_handlers(flow);
        if (flow->starts_loop[bci]) emit(e, R_WARM, 0, 0, 0);
        if (has_probe(e, bci)) {
            stack_settle(e, e->depth);
            emit(e, R_PROBE, 0, e->depth, 0);
        }
        if (e->counters.first) emit_line_count(e);
        translate_instruction(flow, &op);
    }
    if (!bytecode_falls_through(op.opcode)) return;
    e->depth_at_start = e->depth;
    stack_settle(e, e->depth);
    flow_fall_into(flow, end);
}

static void translate_prologue(Emitter *e) {
    emit(e, R_WARM, 0, 0, 0);
    emit_count(e, counters_find(e->counters, SPILLWAY_COUNT_METHOD, 0, 0));
    uint16_t intrinsic = intrinsic_number(e->method);
    if (intrinsic) emit(e, R_TRY_INTRINSIC, 0, intrinsic, 0);
    if (!(e->method->access & ACC_SYNCHRONIZED)) return;
    if (method_is_static(e->method))
        emit_producing(e, R_LOAD_ROOT, 'L', 0, (int32_t)low_from(e->method->owner->mirror));
    else
        stack_push_local(e, 0, 'L');
    e->depth_at_start = e->depth;
    emit(e, R_MONITOR_ENTER, 0, stack_pop(e), 0);
    e->depth_at_start = e->depth;
}

static void translate_native_body(Flow *flow) {
    Emitter *e = flow->e;
    size_t bytes = native_signature_bytes(e->method);
    if (probe_everything) emit(e, R_PROBE, 0, 0, 0);
    emit_producing(e, R_NATIVE, e->method->result_type, ALIGN_UP(bytes, sizeof(Insn)) / sizeof(Insn), 0);
    emit_data(e, bytes);
    return_from_method(flow);
}

static void translate_pass(Flow *flow) {
    flow_start_pass(flow);
    translate_prologue(flow->e);
    if (flow->e->method->access & ACC_NATIVE) return translate_native_body(flow);
    flow_fall_into(flow, 0);
    for (; flow->context < flow->contexts.count; flow->context++)
        for (uint32_t number = 0; number < flow->block_count; number++)
            if (flow_enter_block(flow, number)) translate_block(flow, number);
}

Code *translate(Method *method) {
    SCRATCH_ARENA(scratch);
    /* The buffers keep their memory from one method to the next. */
    static Emitter e;
    e = (Emitter){.method = method,
                  .scratch = &scratch,
                  .probed = probe_any_in(method),
                  .insns = e.insns,
                  .info = e.info,
                  .maps = e.maps,
                  .argument_lists = e.argument_lists,
                  .catches = e.catches};
    e.catches.count = 0;
    if (counters) e.counters = counters_of(method);
    if (counters) e.starts_statement = ARENA_NEW(&scratch, bool, e.counters.end - e.counters.first);
    if (!(method->access & ACC_NATIVE)) e.bytecode = method_bytecode(method);
    ON_SCOPE_EXIT(flow_close) Flow flow;
    if (!flow_open(&flow, &e)) return NULL;
    do translate_pass(&flow);
    while (flow.stale && !flow.too_complex);
    if (flow.too_complex) return NULL;
    flow_finish(&flow);
    return code_assemble(&e);
}
