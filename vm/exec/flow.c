#include "vm/exec/flow.h"

#include "vm/classfile/bytecode.h"
#include "vm/classfile/descriptor.h"

#include <string.h>

enum {
    SPARE_STACK_REGISTERS = 2, /* for a call's appendix, and for swap */
    MAX_CONTEXTS = 4096,
    /* A few unused locals are usual: each long leaves one. Many are meant to make the frame large. */
    UNUSED_LOCALS_TO_IGNORE = 16,
};

static void use_local(Emitter *e, uint32_t local) {
    if (e->register_of_local[local] != NO_REGISTER) return;
    e->local_of_register[e->local_count] = local;
    e->register_of_local[local] = e->local_count++;
}

/* Arguments come first, one register each, as a call leaves them. */
static void number_arguments(Emitter *e, Kind *kinds) {
    uint32_t local = 0;
    if (!method_is_static(e->method)) {
        kinds[0] = KIND_REFERENCE;
        use_local(e, local++);
    }
    for (const char *p = e->method->descriptor->text + 1; *p != ')'; p = descriptor_skip(p)) {
        kinds[e->local_count] = descriptor_type(p) == 'L' ? KIND_REFERENCE : KIND_NARROW;
        use_local(e, local);
        local += type_is_wide(*p) ? 2 : 1;
    }
}

static void mark_start(Flow *flow, uint32_t bci) {
    if (!flow->block_number[bci]) VEC_PUSH(flow->block_starts, bci);
    flow->block_number[bci] = 1;
}

static void mark_target(Flow *flow, uint32_t from, uint32_t target) {
    mark_start(flow, target);
    if (target <= from) flow->starts_loop[target] = true;
}

static void survey_instruction(Flow *flow, const Bytecode *op, uint32_t bci) {
    OperandFormat format = opcode_info[op->opcode].format;
    if (format == FMT_LOCAL || format == FMT_IINC) use_local(flow->e, op->operand);
    if (op->opcode == OP_monitorenter) flow->uses_monitors = true;
    bool branches = format == FMT_BRANCH16 || format == FMT_SWITCH;
    if (branches) mark_target(flow, bci, op->operand);
    for (int32_t i = 0; format == FMT_SWITCH && i < op->extra; i++)
        mark_target(flow, bci, bytecode_switch_case(op, bci, i).target);
    if (branches || !bytecode_falls_through(op->opcode)) mark_start(flow, bci + op->length);
}

static int by_value(const void *a, const void *b) { return (int)(*(const uint32_t *)a - *(const uint32_t *)b); }

static void find_blocks(Flow *flow) {
    const CodeAttribute *code = &flow->e->bytecode;
    flow->block_number = ARENA_NEW(flow->e->scratch, uint32_t, code->length + 1);
    flow->starts_loop = ARENA_NEW(flow->e->scratch, bool, code->length);
    mark_start(flow, 0);
    Bytecode op;
    for (uint32_t bci = 0; bytecode_decode(code, bci, &op); bci += op.length) survey_instruction(flow, &op, bci);
    for (uint32_t i = 0; i < code->handler_count; i++) {
        ExceptionHandler handler = classfile_handler(code, i);
        mark_start(flow, handler.start);
        mark_start(flow, handler.end);
        mark_start(flow, handler.target);
    }
    mark_start(flow, code->length);
    qsort(flow->block_starts.items, flow->block_starts.count, sizeof(uint32_t), by_value);
    for (uint32_t i = 0; i < flow->block_starts.count; i++) flow->block_number[flow->block_starts.items[i]] = i + 1;
    flow->block_count = flow->block_starts.count - 1;
}

static uint32_t add_context(Flow *flow, Context context) {
    context.blocks = ARENA_NEW(flow->e->scratch, Block, flow->block_count + 1);
    VEC_PUSH(flow->contexts, context);
    return flow->contexts.count - 1;
}

bool flow_open(Flow *flow, Emitter *e) {
    *flow = (Flow){.e = e};
    uint32_t declared = e->bytecode.max_locals, most = MAX(declared, 2U * e->method->argument_count);
    e->register_of_local = memset(ARENA_NEW(e->scratch, uint16_t, most), 0xFF, most * sizeof(uint16_t));
    e->local_of_register = ARENA_NEW(e->scratch, uint16_t, most);
    e->locals = ARENA_NEW(e->scratch, Kind, most);
    e->argument_kinds = ARENA_NEW(e->scratch, Kind, most);
    number_arguments(e, e->argument_kinds);
    find_blocks(flow);
    add_context(flow, (Context){0});
    if (declared > e->local_count + UNUSED_LOCALS_TO_IGNORE) e->padding = (declared - e->local_count) * sizeof(Value);
    e->register_count = e->local_count + e->bytecode.max_stack + SPARE_STACK_REGISTERS;
    e->map = ARENA_NEW(e->scratch, uint32_t, map_words(e) + 1);
    e->stack = ARENA_NEW(e->scratch, StackEntry, e->bytecode.max_stack + SPARE_STACK_REGISTERS);
    /* Each byte of code adds at most two entries, however deep the stack claims to be. */
    e->register_count = MIN(e->register_count, e->local_count + 2 * e->bytecode.length + SPARE_STACK_REGISTERS);
    return e->register_count < NO_REGISTER;
}

void flow_close(Flow *flow) {
    VEC_FREE(flow->block_starts);
    VEC_FREE(flow->contexts);
    VEC_FREE(flow->fixups);
}

void flow_start_pass(Flow *flow) {
    Emitter *e = flow->e;
    e->insns.count = e->info.count = e->maps.count = e->argument_lists.count = flow->fixups.count = 0;
    e->bci = e->depth = e->depth_at_start = flow->context = 0;
    flow->stale = false;
    FOR_EACH (context, flow->contexts)
        for (uint32_t i = 0; i < flow->block_count; i++) context->blocks[i].passed = false;
    for (uint32_t reg = 0; reg < e->local_count; reg++) locals_set(e, reg, e->argument_kinds[reg]);
}

static Block *block_at(const Flow *flow, uint32_t context, uint32_t bci) {
    return &flow->contexts.items[context].blocks[flow->block_number[bci] - 1];
}

bool flow_enter_block(Flow *flow, uint32_t number) {
    Emitter *e = flow->e;
    Block *block = &flow->contexts.items[flow->context].blocks[number];
    block->first_insn = e->insns.count;
    block->passed = true;
    if (!block->kinds) return false;
    for (uint32_t reg = 0; reg < e->local_count; reg++) locals_set(e, reg, block->kinds[reg]);
    for (e->depth = 0; e->depth < block->depth;) stack_push_settled(e, block->kinds[stack_register(e, e->depth)]);
    e->locals_changed = true;
    e->producer = -1;
    return true;
}

/* A register that paths disagree on is of no use to verified code, and so is no reference. */
static void merge(Flow *flow, Block *block, const StackEntry *stack, uint32_t depth) {
    const Emitter *e = flow->e;
    bool first = !block->kinds, changed = first;
    if (first) {
        block->kinds = ARENA_NEW(e->scratch, Kind, e->local_count + depth);
        block->depth = depth;
    }
    for (uint32_t reg = 0; reg < e->local_count + MIN(depth, block->depth); reg++) {
        Kind kind = reg < e->local_count ? e->locals[reg] : stack[reg - e->local_count].kind;
        if (first) {
            block->kinds[reg] = kind;
        } else if (block->kinds[reg] != kind && block->kinds[reg] != KIND_NARROW) {
            block->kinds[reg] = KIND_NARROW;
            changed = true;
        }
    }
    if (changed && block->passed) flow->stale = true;
}

void flow_fall_into(Flow *flow, uint32_t bci) {
    merge(flow, block_at(flow, flow->context, bci), flow->e->stack, flow->e->depth);
}

static void branch_to_block(Flow *flow, const Insn *from, const int32_t *offset, Block *target) {
    const Emitter *e = flow->e;
    merge(flow, target, e->stack, e->depth);
    VEC_PUSH(flow->fixups, (Fixup){(const char *)offset - (const char *)e->insns.items, from - e->insns.items, target});
}

void flow_branch(Flow *flow, const Insn *from, int32_t *offset, uint32_t bci) {
    branch_to_block(flow, from, offset, block_at(flow, flow->context, bci));
}

/* A handler that also covers the jsr lies outside the subroutine, so an exception leaves the call. */
static uint32_t handler_context(const Flow *flow, uint32_t context, ExceptionHandler handler) {
    for (; context; context = flow->contexts.items[context].caller) {
        uint32_t call = flow->contexts.items[context].return_bci - 1;
        if (call < handler.start || call >= handler.end) break;
    }
    return context;
}

void flow_reach_handlers(Flow *flow) {
    Emitter *e = flow->e;
    e->locals_changed = false;
    for (uint32_t i = 0; i < e->bytecode.handler_count; i++) {
        ExceptionHandler handler = classfile_handler(&e->bytecode, i);
        if (e->bci < handler.start || e->bci >= handler.end) continue;
        Block *target = block_at(flow, handler_context(flow, flow->context, handler), handler.target);
        merge(flow, target, &(StackEntry){.kind = KIND_REFERENCE}, 1);
    }
}

static void jump(Flow *flow, uint32_t context, uint32_t bci) {
    stack_settle(flow->e, flow->e->depth);
    Insn *insn = emit(flow->e, R_GOTO, 0, 0, 0);
    branch_to_block(flow, insn, &insn->imm, block_at(flow, context, bci));
}

static uint32_t context_of_call(Flow *flow, uint32_t entry, uint32_t return_bci) {
    /* Subroutines do not recurse: if this one seems to be running, control has left it by a jump. */
    uint32_t caller = flow->context;
    for (uint32_t outer = caller; outer; outer = flow->contexts.items[outer].caller)
        if (flow->contexts.items[outer].entry == entry) caller = flow->contexts.items[outer].caller;
    for (uint32_t i = 1; i < flow->contexts.count; i++)
        if (flow->contexts.items[i].caller == caller && flow->contexts.items[i].return_bci == return_bci) return i;
    if (flow->contexts.count < MAX_CONTEXTS)
        return add_context(flow, (Context){.caller = caller, .entry = entry, .return_bci = return_bci});
    flow->too_complex = true;
    return flow->context;
}

void flow_call_subroutine(Flow *flow, uint32_t entry, uint32_t return_bci) {
    uint32_t context = context_of_call(flow, entry, return_bci);
    stack_push_constant(flow->e, KIND_RETURN_ADDRESS + context, 0);
    jump(flow, context, entry);
}

void flow_return_from_subroutine(Flow *flow, uint32_t local) {
    Kind kind = flow->e->locals[flow->e->register_of_local[local]];
    const Context *call =
        &flow->contexts.items[kind > KIND_RETURN_ADDRESS ? (uint32_t)kind - KIND_RETURN_ADDRESS : flow->context];
    jump(flow, call->caller, call->return_bci);
}

void flow_finish(Flow *flow) {
    Emitter *e = flow->e;
    FOR_EACH (fixup, flow->fixups)
        *(int32_t *)((char *)e->insns.items + fixup->position) =
            (int32_t)((fixup->target->first_insn - fixup->from) * sizeof(Insn));
    for (uint32_t context = 0; context < flow->contexts.count; context++) {
        bool is_last = context + 1 == flow->contexts.count;
        flow->contexts.items[context].blocks[flow->block_count].first_insn =
            is_last ? e->insns.count : flow->contexts.items[context + 1].blocks[0].first_insn;
        for (uint32_t i = 0; i < e->bytecode.handler_count; i++) {
            ExceptionHandler handler = classfile_handler(&e->bytecode, i);
            CatchRange range = {block_at(flow, context, handler.start)->first_insn,
                                block_at(flow, context, handler.end)->first_insn,
                                block_at(flow, handler_context(flow, context, handler), handler.target)->first_insn,
                                handler.catch_type, handler.target};
            if (range.start < range.end) VEC_PUSH(e->catches, range);
        }
    }
}
