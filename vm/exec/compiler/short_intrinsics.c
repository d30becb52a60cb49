/* short_intrinsics.c: the intrinsics that take fewer instructions than a call to C would. None has a side effect. */
#include "vm/core/known.h"
#include "vm/exec/compiler/compilation.h"

#include <string.h>

static void same_bits(Compilation *c, const Insn *pc) { define_copy(c, slot_of(c, pc->a), argument(c, pc, 0)); }

static void square_root(Compilation *c, const Insn *pc) {
    Register source = use_float(c, argument(c, pc, 0)), result = spare_float(c);
    asm_op(c->a, X_FCOPY, result, in_register(source));
    asm_op(c->a, DOUBLE | X_FSQRT, result, in_register(result));
    define_float(c, slot_of(c, pc->a), result);
}

static void choose(Compilation *c, const Insn *pc, Flags takes_second) {
    Register first = use_integer(c, argument(c, pc, 0)), second = use_integer(c, argument(c, pc, 1)),
             result = spare_integer(c);
    asm_copy(c->a, result, first);
    asm_op(c->a, X_CMP, first, in_register(second));
    asm_op(c->a, X_MOVE_IF + takes_second, result, in_register(second));
    define_integer(c, slot_of(c, pc->a), result);
}

static void minimum(Compilation *c, const Insn *pc) { choose(c, pc, IF_GREATER); }

static void maximum(Compilation *c, const Insn *pc) { choose(c, pc, IF_LESS); }

static void define_object(Compilation *c, const Insn *pc, Operand place) {
    Register result = spare_integer(c);
    asm_op(c->a, WIDE | X_LOAD, result, place);
    define_integer(c, slot_of(c, pc->a), result);
}

static void class_of(Compilation *c, const Insn *pc) {
    asm_op(c->a, X_LOAD, RAX, at(use_integer(c, argument(c, pc, 0)), offsetof(Object, klass)));
    asm_op(c->a, WIDE | X_LOAD, RAX, at(RAX, offsetof(Class, mirror)));
    define_object(c, pc, at(RAX, 0));
}

static void this_thread(Compilation *c, const Insn *pc) { define_object(c, pc, IN_THREAD(object)); }

/* Leaves the bytes in RDI and the coder in RCX, and gives the length. */
static Register open_string(Compilation *c, const Insn *pc) {
    Register string = use_integer(c, argument(c, pc, 0)), length = spare_integer(c);
    asm_op(c->a, X_LOAD, RDI, at(string, (int32_t)known.string_value));
    asm_shift(c->a, WIDE, EXT_SHL, RDI, 3);
    asm_op(c->a, X_LOAD_U8, RCX, at(string, (int32_t)known.string_coder));
    asm_op(c->a, X_LOAD, length, at(RDI, offsetof(Object, length)));
    asm_op(c->a, X_SHIFT_BY_CL, EXT_SHR, in_register(length));
    return length;
}

static void length_of_string(Compilation *c, const Insn *pc) {
    define_integer(c, slot_of(c, pc->a), open_string(c, pc));
}

static void char_of_string(Compilation *c, const Insn *pc) {
    asm_op(c->a, X_LOAD, RAX, in_register(use_integer(c, argument(c, pc, 1))));
    Register result = open_string(c, pc);
    asm_op(c->a, X_CMP, RAX, in_register(result));
    exit_if(c, IF_ABOVE_OR_EQUAL);
    asm_op(c->a, X_LOAD_U8, result, at_index(RDI, RAX, 0, ARRAY_HEADER_BYTES));
    asm_op(c->a, X_TEST, RCX, in_register(RCX));
    size_t latin1 = asm_jump(c->a, IF_EQUAL);
    asm_op(c->a, X_LOAD_U16, result, at_index(RDI, RAX, 1, ARRAY_HEADER_BYTES));
    asm_land(c->a, latin1);
    define_integer(c, slot_of(c, pc->a), result);
}

/* Only methods that have an intrinsic come here, and no two of those in one class share one of these names. */
static const struct {
    const char *owner, *name;
    void (*compile)(Compilation *c, const Insn *pc);
} short_intrinsics[] = {
    {"java/lang/Float", "floatToRawIntBits", same_bits},
    {"java/lang/Float", "intBitsToFloat", same_bits},
    {"java/lang/Double", "doubleToRawLongBits", same_bits},
    {"java/lang/Double", "longBitsToDouble", same_bits},
    {"java/lang/Math", "sqrt", square_root},
    {"java/lang/Math", "min", minimum},
    {"java/lang/Math", "max", maximum},
    {"java/lang/Object", "getClass", class_of},
    {"java/lang/Thread", "currentThread", this_thread},
    {"java/lang/String", "length", length_of_string},
    {"java/lang/String", "charAt", char_of_string},
};

bool compile_short_intrinsic(Compilation *c, const Insn *pc) {
    const Method *method = low_to(pc->address);
    for (size_t i = 0; i < COUNT_OF(short_intrinsics); i++) {
        if (strcmp(short_intrinsics[i].name, method->name->text) != 0 ||
            strcmp(short_intrinsics[i].owner, method->owner->name->text) != 0)
            continue;
        short_intrinsics[i].compile(c, pc);
        return true;
    }
    return false;
}
