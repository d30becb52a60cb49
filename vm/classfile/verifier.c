#include "vm/classfile/verifier.h"

#include "vm/classfile/verify_context.h"

static void enter_method(Verifier *v) {
    v->state = (TypeState){.locals = ARENA_NEW(&v->method_arena, Type, v->code.max_locals),
                           .stack = ARENA_NEW(&v->method_arena, Type, v->code.max_stack)};
    TypeState *state = &v->state;
    /* Before Java 7, an initialiser is static whatever its flags say. */
    if (!(v->method.access & ACC_STATIC) && !classfile_utf8_equals(v->file, v->method.name, "<clinit>")) {
        state->this_uninitialized = v->file->super_class && classfile_utf8_equals(v->file, v->method.name, "<init>");
        state->locals[state->local_count++] = state->this_uninitialized ? TYPE_UNINITIALIZED_THIS : v->this_type;
    }
    const Signature *signature = verify_signature(v, v->method.descriptor);
    for (uint32_t i = 0; i < signature->count; i++) state->locals[state->local_count++] = signature->slots[i];
    v->result = signature->result;
}

static void mark_instructions(Verifier *v) {
    v->marks = ARENA_NEW(&v->method_arena, uint8_t, v->code.length);
    Bytecode instruction;
    for (uint32_t bci = 0; bci < v->code.length; bci += instruction.length) {
        if (!bytecode_decode(&v->code, bci, &instruction)) {
            v->state.bci = bci;
            verify_reject(v, BAD_CODE, "Bad instruction");
            return;
        }
        v->marks[bci] = instruction.opcode == OP_new ? MARK_NEW : MARK_INSTRUCTION;
    }
}

static bool is_boundary(const Verifier *v, uint32_t bci) { return bci == v->code.length || verify_mark_at(v, bci); }

static void check_catch_type(Verifier *v, ExceptionHandler handler) {
    Type type = verify_type_of_class(v, handler.catch_type);
    if (verify_is_assignable(v, type, TYPE_THROWABLE)) return;
    v->state.bci = handler.target;
    verify_reject(
        v, REASON(.found = {FROM_CONSTANT, handler.catch_type, type}, .expected = {FROM_RULE, 0, TYPE_THROWABLE}),
        "Catch type is not a subclass of Throwable in exception handler %u", handler.target);
}

static void require_boundary(Verifier *v, uint32_t bci, const char *what, uint32_t shown) {
    if (!is_boundary(v, bci)) verify_refuse(v, VERIFY_MALFORMED, "Illegal %s %u", what, shown);
}

static void check_handler_table(Verifier *v) {
    v->handlers_start = v->code.length;
    v->handlers_end = 0;
    for (uint32_t i = 0; i < v->code.handler_count; i++) {
        ExceptionHandler handler = classfile_handler(&v->code, i);
        require_boundary(v, handler.start, "exception table start_pc", handler.start);
        require_boundary(v, handler.end, "exception table end_pc", handler.end);
        require_boundary(v, handler.target, "exception table handler_pc", handler.target);
        if (handler.catch_type) check_catch_type(v, handler);
        v->handlers_start = MIN(v->handlers_start, handler.start);
        v->handlers_end = MAX(v->handlers_end, handler.end);
    }
}

static void check_variable_tables(Verifier *v) {
    for (AttributeCursor table = classfile_attributes(v->file, v->code.attributes); classfile_next_attribute(&table);) {
        if (classfile_attribute_kind(v->file, table.name) != ATTRIBUTE_LocalVariableTable) continue;
        for (const uint8_t *row = table.body.data + 2; row < table.next; row += VARIABLE_ROW_BYTES) {
            uint32_t start = read_u2(row), length = read_u2(row + 2);
            require_boundary(v, start, "local variable table start_pc", start);
            require_boundary(v, start + length, "local variable table length", length);
        }
    }
}

static void adopt_map(Verifier *v, const TypeState *map, bool reached) {
    TypeState *state = &v->state;
    Reason reason;
    if (reached && !verify_matches(v, state, map, &reason))
        verify_reject(v, &reason, "Instruction type does not match stack map");
    for (uint32_t i = 0; i < map->local_count; i++) state->locals[i] = map->locals[i];
    for (uint32_t i = map->local_count; i < state->local_count; i++) state->locals[i] = TYPE_TOP;
    for (uint32_t i = 0; i < map->stack_count; i++) state->stack[i] = map->stack[i];
    *state =
        (TypeState){state->locals, state->stack, map->bci, map->local_count, map->stack_count, map->this_uninitialized};
}

/* A store may fail before it changes its local, so handlers see the state before it. */
static void check_with_handlers(Verifier *v, const Bytecode *instruction) {
    bool stores = instruction->opcode >= OP_istore && instruction->opcode <= OP_astore;
    if (stores) verify_handlers(v, false);
    verify_instruction(v, instruction);
    if (!stores) verify_handlers(v, false);
}

static void check_instructions(Verifier *v) {
    bool reached = true;
    Bytecode instruction;
    for (uint32_t bci = 0, next_map = 0; verify_ok(v) && bytecode_decode(&v->code, bci, &instruction);
         bci += instruction.length) {
        v->state.bci = bci;
        v->stack_count_before = v->state.stack_count;
        if (next_map < v->map_count && v->maps[next_map].bci == bci)
            adopt_map(v, &v->maps[next_map++], reached);
        else if (!reached)
            verify_reject(
                v, next_map < v->map_count ? REASON(.text = "Expected stackmap frame at this location.") : BAD_CODE,
                "Expecting a stack map frame");
        v->stack_count_before = v->state.stack_count;
        check_with_handlers(v, &instruction);
        reached = bytecode_falls_through(instruction.opcode);
    }
    v->state.bci = v->code.length;
    if (reached) verify_reject(v, BAD_CODE, "Control flow falls through code end");
}

static void check_method(Verifier *v) {
    enter_method(v);
    mark_instructions(v);
    check_handler_table(v);
    check_variable_tables(v);
    verify_read_stack_maps(v);
    check_instructions(v);
    arena_close(&v->method_arena);
}

VerifyVerdict verifier_check(const ClassFile *file, const VerifierHost *host, char **message) {
    Verifier v = {.file = file, .host = host, .method.next = file->methods};
    verify_types_open(&v);
    for (uint32_t i = 0; i < file->method_count && verify_ok(&v); i++) {
        v.method = classfile_member(file, v.method.next);
        v.code = classfile_code(file, v.method.attributes);
        if (v.code.bytecodes) check_method(&v);
    }
    VEC_FREE(v.names);
    arena_close(&v.arena);
    *message = v.message;
    return v.verdict;
}
