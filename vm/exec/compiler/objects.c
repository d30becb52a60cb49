/* objects.c: compiles the instructions for fields, arrays, allocation and casts. */
#include "vm/exec/compiler/compilation.h"
#include "vm/memory/heap.h"

static const uint8_t size_shifts[] = {0, 0, 1, 1, 2, 3, 2};

static void load(Compilation *c, Storage storage, Operand place, const Insn *pc) {
    static const uint32_t opcodes[] = {X_LOAD_U8, X_LOAD_S8, X_LOAD_U16, X_LOAD_S16, X_LOAD, WIDE | X_LOAD, X_LOAD};
    Register result = spare_integer(c);
    asm_op(c->a, opcodes[storage], result, place);
    if (storage == STORAGE_REF) asm_shift(c->a, WIDE, EXT_SHL, result, 3);
    define_integer(c, slot_of(c, pc->a), result);
}

/* `place` may use RCX and RDI. */
static void store(Compilation *c, Storage storage, Operand place, Register value) {
    static const uint32_t opcodes[] = {X_STORE_8, X_STORE_8, X_STORE_16, X_STORE_16, X_STORE, WIDE | X_STORE, X_STORE};
    bool converts = storage == STORAGE_BOOLEAN || storage == STORAGE_REF;
    if (converts) asm_copy(c->a, RAX, value);
    if (storage == STORAGE_BOOLEAN) asm_immediate(c->a, X_AND, in_register(RAX), 1);
    if (storage == STORAGE_REF) asm_shift(c->a, WIDE, EXT_SHR, RAX, 3);
    asm_op(c->a, opcodes[storage], converts ? RAX : value, place);
    c->now.has_side_effect = true;
    if (storage != STORAGE_REF) return;
    asm_op(c->a, WIDE | X_LEA, RAX, place);
    asm_shift(c->a, WIDE, EXT_SHR, RAX, CARD_SHIFT);
    asm_constant(c->a, RCX, (uintptr_t)card_table);
    asm_op(c->a, X_STORE_IMMEDIATE_8, EXT_NONE, at_index(RCX, RAX, 0, 0));
    asm_bytes(c->a, CARD_DIRTY, 1);
}

static Operand field(Compilation *c, const Insn *pc) { return at(use_object(c, slot_of(c, pc->b)), pc->imm); }

static Operand static_field(Compilation *c, const Insn *pc) {
    asm_constant(c->a, RDI, pc->address);
    asm_op(c->a, WIDE | X_LOAD, RDI, at(RDI, 0));
    return at(RDI, pc->b);
}

static Operand element(Compilation *c, Storage storage, const Insn *pc) {
    Register array = use_object(c, slot_of(c, pc->b));
    asm_op(c->a, X_LOAD, RCX, in_register(use_integer(c, slot_of(c, pc->c))));
    asm_op(c->a, X_CMP, RCX, at(array, offsetof(Object, length)));
    exit_if(c, IF_ABOVE_OR_EQUAL);
    return at_index(array, RCX, size_shifts[storage], ARRAY_HEADER_BYTES);
}

static Operand class_word(Register object) { return at(object, offsetof(Object, klass)); }

static size_t skip_if_null(Compilation *c, Register object) {
    asm_op(c->a, WIDE | X_TEST, object, in_register(object));
    return asm_jump(c->a, IF_EQUAL);
}

static void check_element_type(Compilation *c, Register array, Register value) {
    size_t null = skip_if_null(c, value);
    asm_op(c->a, X_LOAD, RAX, class_word(array));
    asm_op(c->a, WIDE | X_LOAD, RAX, at(RAX, offsetof(Class, component)));
    asm_op(c->a, X_LOAD_U8, RCX, at(RAX, offsetof(Class, display_slot)));
    asm_op(c->a, X_LOAD, RDI, class_word(value));
    asm_op(c->a, X_CMP, RAX, at_index(RDI, RCX, 2, offsetof(Class, display)));
    exit_if(c, IF_NOT_EQUAL);
    asm_land(c->a, null);
}

/* bastore serves boolean[] too, whose elements keep only their lowest bit. */
static Register byte_for(Compilation *c, Register array, Register value) {
    asm_copy(c->a, RAX, value);
    asm_immediate(c->a, X_AND, in_register(RAX), 1);
    asm_immediate(c->a, X_CMP, class_word(array), (int32_t)low_from(known.byte_array));
    asm_op(c->a, X_MOVE_IF + IF_EQUAL, RAX, in_register(value));
    return RAX;
}

static void store_element(Compilation *c, Storage storage, const Insn *pc) {
    Register array = use_object(c, slot_of(c, pc->b)), value = use_integer(c, slot_of(c, pc->a));
    if (storage == STORAGE_REF) check_element_type(c, array, value);
    Operand place = element(c, storage, pc);
    store(c, storage, place, storage == STORAGE_BYTE ? byte_for(c, array, value) : value);
}

static void store_field(Compilation *c, Storage storage, Operand place, const Insn *pc) {
    store(c, storage, place, use_integer(c, slot_of(c, pc->a)));
}

/* The size is in RCX. */
static Register allocate(Compilation *c, const Insn *pc) {
    Register object = spare_integer(c);
    asm_constant(c->a, RDI, (uintptr_t)&heap_window);
    asm_op(c->a, WIDE | X_LOAD, object, at(RDI, offsetof(HeapWindow, top)));
    asm_op(c->a, WIDE | X_ADD, RCX, in_register(object));
    asm_op(c->a, WIDE | X_CMP, RCX, at(RDI, offsetof(HeapWindow, end)));
    exit_if(c, IF_ABOVE);
    asm_op(c->a, WIDE | X_STORE, RCX, at(RDI, offsetof(HeapWindow, top)));
    asm_op(c->a, X_STORE_IMMEDIATE, EXT_NONE, class_word(object));
    asm_bytes(c->a, pc->address, sizeof pc->address);
    c->now.has_side_effect = true;
    define_integer(c, slot_of(c, pc->a), object);
    know_non_null(c, slot_of(c, pc->a));
    return object;
}

static void new_object(Compilation *c, const Class *klass, const Insn *pc) {
    asm_constant(c->a, RCX, klass->instance_bytes);
    allocate(c, pc);
    if (!klass->has_finalizer) c->now.unfinalizable = slot_of(c, pc->a);
}

/* A negative length reads as one too large for the window. */
static void new_array(Compilation *c, const Class *klass, const Insn *pc) {
    asm_op(c->a, X_LOAD, RAX, in_register(use_integer(c, slot_of(c, pc->b))));
    asm_constant(c->a, RCX, ARRAY_HEADER_BYTES + OBJECT_ALIGNMENT - 1);
    asm_op(c->a, WIDE | X_LEA, RCX, at_index(RCX, RAX, klass->element_shift, 0));
    asm_immediate(c->a, WIDE | X_AND, in_register(RCX), -OBJECT_ALIGNMENT);
    asm_op(c->a, X_STORE, RAX, at(allocate(c, pc), offsetof(Object, length)));
}

/* Sets the flags to IF_EQUAL if an object that is not null is an instance. */
static void test_instance(Compilation *c, Register object, const Class *klass) {
    asm_op(c->a, X_LOAD, RDI, class_word(object));
    asm_immediate(c->a, X_CMP, at(RDI, (int32_t)(offsetof(Class, display) + klass->display_slot * sizeof(LowPtr))),
                  (int32_t)low_from(klass));
    if (klass->display_slot != DISPLAY_DEPTH) return;
    size_t found = asm_jump(c->a, IF_EQUAL);
    asm_constant(c->a, RCX, (uintptr_t)klass);
    call_predicate(c, class_is_secondary_subtype);
    asm_immediate(c->a, X_CMP, in_register(RAX), 1);
    asm_land(c->a, found);
}

static void check_cast(Compilation *c, const Class *klass, const Insn *pc) {
    Register object = use_integer(c, slot_of(c, pc->b));
    size_t null = skip_if_null(c, object);
    test_instance(c, object, klass);
    exit_if(c, IF_NOT_EQUAL);
    asm_land(c->a, null);
}

static void instance_of(Compilation *c, const Class *klass, const Insn *pc) {
    Register object = use_integer(c, slot_of(c, pc->b)), result = spare_integer(c);
    asm_constant(c->a, result, 0);
    size_t null = skip_if_null(c, object);
    test_instance(c, object, klass);
    asm_op(c->a, X_SET_IF + IF_EQUAL, EXT_NONE, in_register(result));
    asm_land(c->a, null);
    define_integer(c, slot_of(c, pc->a), result);
}

bool compile_object_access(Compilation *c, RegisterOp op, const Insn *pc) {
    Storage storage = (op - R_GET_FIELD_BOOLEAN) % COUNT_OF(size_shifts);
    const Class *klass = low_to(pc->address);
    switch (op) {
    case R_GET_FIELD_BOOLEAN ... R_GET_FIELD_REF: load(c, storage, field(c, pc), pc); break;
    case R_PUT_FIELD_BOOLEAN ... R_PUT_FIELD_REF: store_field(c, storage, field(c, pc), pc); break;
    case R_GET_STATIC_BOOLEAN ... R_GET_STATIC_REF: load(c, storage, static_field(c, pc), pc); break;
    case R_PUT_STATIC_BOOLEAN ... R_PUT_STATIC_REF: store_field(c, storage, static_field(c, pc), pc); break;
    case R_GET_ELEMENT_BOOLEAN ... R_GET_ELEMENT_REF: load(c, storage, element(c, storage, pc), pc); break;
    case R_PUT_ELEMENT_BOOLEAN ... R_PUT_ELEMENT_REF: store_element(c, storage, pc); break;
    case R_ARRAY_LENGTH: load(c, STORAGE_32, at(use_object(c, slot_of(c, pc->b)), offsetof(Object, length)), pc); break;
    case R_NEW: new_object(c, klass, pc); break;
    case R_NEW_ARRAY: new_array(c, klass, pc); break;
    case R_CHECK_CAST: check_cast(c, klass, pc); break;
    case R_INSTANCE_OF: instance_of(c, klass, pc); break;
    default: return false;
    }
    return true;
}
