/* verify_state.c: the types in the locals and on the stack, and their flow into branch targets and handlers. */
#include "vm/classfile/verify_context.h"

enum { MAX_BRANCH_DISTANCE = 65535 };

Type verify_pop_slowly(Verifier *v, Type expected) {
    if (!v->state.stack_count) {
        verify_reject(v, REASON("Attempt to pop empty stack.", .state = &v->state), "Operand stack underflow");
        return TYPE_TOP;
    }
    Type type = v->state.stack[--v->state.stack_count];
    if (verify_is_assignable(v, type, expected)) return type;
    verify_reject(v, REASON(.found = verify_popped(v, type), .expected = {FROM_RULE, 0, expected}, .state = &v->state),
                  "Bad type on operand stack");
    return TYPE_TOP;
}

void verify_overflow(Verifier *v) {
    verify_reject(v, REASON("Exceeded max stack size.", .state = &v->state), "Operand stack overflow");
}

static bool reject_local_index(Verifier *v, uint32_t index, const char *message) {
    verify_reject(v, REASON("Local index %u is invalid", .number = index), "%s", message);
    return false;
}

static bool local_exists(Verifier *v, uint32_t index, Type type) {
    return index + type_takes_two(type) < v->code.max_locals ||
           reject_local_index(v, index, "Local variable table overflow");
}

static Type check_local(Verifier *v, uint32_t index, Type expected) {
    Type type = v->state.locals[index];
    if (!verify_is_assignable(v, type, expected))
        verify_reject(
            v, REASON(.found = {FROM_LOCAL, index, type}, .expected = {FROM_RULE, 0, expected}, .state = &v->state),
            "Bad local variable type");
    return type;
}

Type verify_get_local(Verifier *v, uint32_t index, Type expected) {
    if (!type_takes_two(expected)) return local_exists(v, index, expected) ? check_local(v, index, expected) : TYPE_TOP;
    if (index + 1 < v->state.local_count) {
        check_local(v, index, expected);
        check_local(v, index + 1, expected + 1);
    } else {
        reject_local_index(v, index, "get long/double overflows locals");
    }
    return expected;
}

void verify_set_local(Verifier *v, uint32_t index, Type type) {
    if (!local_exists(v, index, type)) return;
    Type *locals = v->state.locals;
    uint32_t last = index + type_takes_two(type);
    if (index && type_takes_two(locals[index - 1])) locals[index - 1] = TYPE_TOP;
    if (type_takes_two(locals[last])) locals[last + 1] = TYPE_TOP;
    locals[last] = type + 1;
    locals[index] = type;
    v->state.local_count = MAX(v->state.local_count, last + 1);
}

static void replace(Type *types, uint32_t count, Type old, Type new) {
    for (uint32_t i = 0; i < count; i++)
        if (types[i] == old) types[i] = new;
}

void verify_initialize(Verifier *v, Type uninitialized, Type initialized) {
    replace(v->state.locals, v->state.local_count, uninitialized, initialized);
    replace(v->state.stack, v->state.stack_count, uninitialized, initialized);
    if (uninitialized == TYPE_UNINITIALIZED_THIS) v->state.this_uninitialized = false;
}

static uint32_t count_assignable(Verifier *v, const Type *from, const Type *to, uint32_t count) {
    uint32_t i = 0;
    while (i < count && verify_is_assignable(v, from[i], to[i])) i++;
    return i;
}

bool verify_matches(Verifier *v, const TypeState *state, const TypeState *map, Reason *reason) {
    *reason = (Reason){.state = state, .map = map};
    if (state->stack_count != map->stack_count) {
        reason->text = "Current frame's stack size doesn't match stackmap.";
        return false;
    }
    reason->bci = &map->bci;
    uint32_t i = count_assignable(v, state->locals, map->locals, map->local_count);
    if (i < map->local_count) {
        reason->found = (Evidence){FROM_LOCAL, i, state->locals[i]};
        reason->expected = (Evidence){FROM_MAP_LOCAL, i, map->locals[i]};
        return false;
    }
    i = count_assignable(v, state->stack, map->stack, map->stack_count);
    if (i < map->stack_count) {
        reason->found = (Evidence){FROM_STACK, i, state->stack[i]};
        reason->expected = (Evidence){FROM_MAP_STACK, i, map->stack[i]};
        return false;
    }
    reason->text = "Current frame's flags are not assignable to stack map frame's.";
    return map->this_uninitialized || !state->this_uninitialized;
}

/* NULL after a failure. */
static const TypeState *map_at_target(Verifier *v, int32_t target) {
    const TypeState *map = verify_find_stack_map(v, target);
    if (!map)
        verify_reject(v, REASON(.text = "Expected stackmap frame at this location."),
                      "Expecting a stackmap frame at branch target %d", target);
    return map;
}

void verify_branch(Verifier *v, int32_t target) {
    int32_t distance = (int32_t)((uint32_t)target - v->state.bci);
    if (distance < -MAX_BRANCH_DISTANCE || distance > MAX_BRANCH_DISTANCE)
        verify_reject(v, BAD_STACK_MAP(&v->state), "Illegal target of jump or branch (bci %u + offset %d)",
                      v->state.bci, distance);
    const TypeState *map = map_at_target(v, target);
    Reason reason;
    if (map && !verify_matches(v, &v->state, map, &reason))
        verify_reject(v, &reason, "Inconsistent stackmap frames at branch target %d", target);
}

static void check_handler(Verifier *v, ExceptionHandler handler, bool this_uninitialized) {
    Type caught = handler.catch_type ? verify_type_of_class(v, handler.catch_type) : TYPE_THROWABLE;
    TypeState state = {v->state.locals,      &caught, v->state.bci,
                       v->state.local_count, 1,       v->state.this_uninitialized || this_uninitialized};
    const TypeState *map = map_at_target(v, handler.target);
    Reason reason;
    if (map && !verify_matches(v, &state, map, &reason))
        verify_reject(v, &reason, "Stack map does not match the one at exception handler %u", handler.target);
}

void verify_handlers(Verifier *v, bool this_uninitialized) {
    uint32_t bci = v->state.bci;
    if (bci < v->handlers_start || bci >= v->handlers_end) return;
    for (uint32_t i = 0; i < v->code.handler_count && verify_ok(v); i++) {
        ExceptionHandler handler = classfile_handler(&v->code, i);
        if (bci >= handler.start && bci < handler.end) check_handler(v, handler, this_uninitialized);
    }
}
