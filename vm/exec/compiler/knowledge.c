/* knowledge.c: keeps copies of the frame's values in machine registers, and remembers which are not null. */
#include "vm/exec/compiler/compilation.h"

#include <string.h>

static const Register cached_integers[CACHED_INTEGERS] = {RBX, R8, R9, R10, R11, R12, R13, R14};

static int find(const Slot *slots, int count, Slot slot) {
    while (count-- && slots[count] != slot) continue;
    return count;
}

static int least_recently_used(Compilation *c, Slot *slots, uint32_t *used, int count) {
    int oldest = 0;
    for (int i = 1; i < count; i++)
        if (used[i] < used[oldest]) oldest = i;
    slots[oldest] = 0;
    used[oldest] = ++c->clock;
    return oldest;
}

Register spare_integer(Compilation *c) {
    return cached_integers[least_recently_used(c, c->now.integers, c->integer_used, CACHED_INTEGERS)];
}

Register spare_float(Compilation *c) { return least_recently_used(c, c->now.floats, c->float_used, CACHED_FLOATS); }

static Slot *copy_in(Compilation *c, Register reg) { return &c->now.integers[reg == RBX ? 0 : reg - R8 + 1]; }

Register use_integer(Compilation *c, Slot slot) {
    int found = find(c->now.integers, CACHED_INTEGERS, slot);
    if (found >= 0) {
        c->integer_used[found] = ++c->clock;
        return cached_integers[found];
    }
    Register reg = spare_integer(c);
    int as_float = find(c->now.floats, CACHED_FLOATS, slot);
    if (as_float >= 0)
        asm_op(c->a, X_FROM_XMM, as_float, in_register(reg));
    else
        asm_op(c->a, WIDE | X_LOAD, reg, at(FRAME, slot));
    *copy_in(c, reg) = slot;
    return reg;
}

Register use_float(Compilation *c, Slot slot) {
    int found = find(c->now.floats, CACHED_FLOATS, slot);
    if (found >= 0) {
        c->float_used[found] = ++c->clock;
        return found;
    }
    Register reg = spare_float(c);
    int as_integer = find(c->now.integers, CACHED_INTEGERS, slot);
    asm_op(c->a, X_TO_XMM, reg, as_integer >= 0 ? in_register(cached_integers[as_integer]) : at(FRAME, slot));
    c->now.floats[reg] = slot;
    return reg;
}

static bool is_non_null(const Compilation *c, Slot slot) {
    return find(c->now.non_null, REMEMBERED_OBJECTS, slot) >= 0;
}

void know_non_null(Compilation *c, Slot slot) { c->now.non_null[c->next_non_null++ % REMEMBERED_OBJECTS] = slot; }

Register use_object(Compilation *c, Slot slot) {
    Register reg = use_integer(c, slot);
    if (is_non_null(c, slot)) return reg;
    asm_op(c->a, WIDE | X_TEST, reg, in_register(reg));
    exit_if(c, IF_EQUAL);
    know_non_null(c, slot);
    return reg;
}

static void forget_range(Compilation *c, Slot first, Slot last) {
    for (Slot *known = c->now.slots; known < c->now.slots + COUNT_OF(c->now.slots); known++)
        if (*known >= first && *known <= last) *known = 0;
}

void forget_slots_from(Compilation *c, Slot first) { forget_range(c, first, INT32_MAX); }

void define_integer(Compilation *c, Slot slot, Register spare) {
    forget_range(c, slot, slot);
    asm_op(c->a, WIDE | X_STORE, spare, at(FRAME, slot));
    *copy_in(c, spare) = slot;
}

void define_float(Compilation *c, Slot slot, Register spare) {
    forget_range(c, slot, slot);
    asm_op(c->a, X_FROM_XMM, spare, at(FRAME, slot));
    c->now.floats[spare] = slot;
}

void define_copy(Compilation *c, Slot to, Slot from) {
    bool non_null = is_non_null(c, from);
    if (find(c->now.floats, CACHED_FLOATS, from) >= 0) {
        Register source = use_float(c, from), copy = spare_float(c);
        asm_op(c->a, X_FCOPY, copy, in_register(source));
        return define_float(c, to, copy);
    }
    Register source = use_integer(c, from), copy = spare_integer(c);
    asm_copy(c->a, copy, source);
    define_integer(c, to, copy);
    if (non_null) know_non_null(c, to);
}

/* An odd number of pushes aligns the stack, which a handler finds as any function does. */
void call_predicate(Compilation *c, const void *function) {
    static const Register saved[] = {FRAME, THREAD, R8, R9, R10, R11, RCX};
    for (size_t i = 0; i < COUNT_OF(saved); i++) asm_push(c->a, saved[i]);
    asm_copy(c->a, RSI, RCX);
    asm_far(c->a, EXT_CALL, function);
    for (size_t i = COUNT_OF(saved); i--;) asm_pop(c->a, saved[i]);
    asm_immediate(c->a, X_AND, in_register(RAX), 1);
    memset(c->now.floats, 0, sizeof c->now.floats);
}
