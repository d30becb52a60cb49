/* verify_instruction.c: what each instruction asks of the state, and what it leaves there (JVMS 4.10.1.9). */
#include "vm/classfile/descriptor.h"
#include "vm/classfile/verify_context.h"

/* In the order of iload to aload, istore to astore, and ireturn to areturn. */
static const Type operand_types[] = {TYPE_INT, TYPE_LONG, TYPE_FLOAT, TYPE_DOUBLE, ANY_REFERENCE};

static Type type_of_letter(char letter) {
    switch (letter) {
    case 'J': return TYPE_LONG;
    case 'F': return TYPE_FLOAT;
    case 'D': return TYPE_DOUBLE;
    case 'L': return ANY_REFERENCE;
    default: return TYPE_INT;
    }
}

/* For the instructions whose row in the opcode table says it all. */
static void apply_effect(Verifier *v, const char *effect) {
    uint32_t arrow = 0;
    while (effect[arrow] != '>') arrow++;
    for (uint32_t i = arrow; i--;) verify_pop_value(v, type_of_letter(effect[i]));
    if (effect[arrow + 1]) verify_push_value(v, type_of_letter(effect[arrow + 1]));
}

bool verify_constant(Verifier *v, uint32_t index, uint32_t tags) {
    if (likely(tags & 1 << classfile_tag(v->file, index))) return true;
    bool exists = index && index < v->file->constant_count;
    verify_reject(v, REASON("Constant pool index %u is invalid", .number = index),
                  exists ? "Illegal type at constant pool entry %u in class %.*s"
                         : "Illegal constant pool index %u in class %.*s",
                  index, TEXT_OF(v->host->name));
    return false;
}

static Type class_operand(Verifier *v, const Bytecode *instruction) {
    bool valid = verify_constant(v, instruction->operand, 1 << CONSTANT_CLASS);
    return valid ? verify_type_of_class(v, instruction->operand) : TYPE_OBJECT;
}

/* TYPE_TOP if it cannot be loaded. */
static Type type_of_constant(Verifier *v, uint32_t index) {
    switch (classfile_tag(v->file, index)) {
    case CONSTANT_INTEGER: return TYPE_INT;
    case CONSTANT_FLOAT: return TYPE_FLOAT;
    case CONSTANT_LONG: return TYPE_LONG;
    case CONSTANT_DOUBLE: return TYPE_DOUBLE;
    case CONSTANT_STRING: return verify_type_of_text(v, "java/lang/String");
    case CONSTANT_CLASS: return verify_type_of_text(v, "java/lang/Class");
    case CONSTANT_METHOD_HANDLE: return verify_type_of_text(v, "java/lang/invoke/MethodHandle");
    case CONSTANT_METHOD_TYPE: return verify_type_of_text(v, "java/lang/invoke/MethodType");
    case CONSTANT_DYNAMIC: return verify_signature(v, classfile_member_ref(v->file, index).descriptor)->result;
    default: return TYPE_TOP;
    }
}

static void load_constant(Verifier *v, const Bytecode *instruction) {
    Type type = type_of_constant(v, instruction->operand);
    if (type == TYPE_TOP || type_takes_two(type) != (instruction->opcode == OP_ldc2_w))
        verify_constant(v, instruction->operand, 0);
    verify_push_value(v, type);
}

static void reject_operand(Verifier *v, Opcode opcode, Type found, Evidence expected) {
    verify_reject(v, REASON(.found = verify_popped(v, found), .expected = expected, .state = &v->state),
                  "Bad type on operand stack in %s", opcode_info[opcode].name);
}

/* Pops the index and the array, and returns the type of its elements. `kind` counts from iaload or iastore. */
static Type pop_element(Verifier *v, Opcode opcode, uint32_t kind) {
    static const char *const arrays[] = {"[I", "[J", "[F", "[D", "[L", "[B", "[C", "[S"};
    char wanted = arrays[kind][1];
    verify_pop(v, TYPE_INT);
    Type array = verify_pop(v, ANY_REFERENCE);
    if (array == TYPE_NULL) return wanted == 'L' ? TYPE_NULL : type_of_letter(wanted);
    uint8_t element = verify_dimensions(v, array) ? verify_name_of(v, array).data[1] : 0;
    if ((element == '[' ? 'L' : element == 'Z' ? 'B' : element) == wanted)
        return wanted == 'L' ? verify_component_of(v, array) : type_of_letter(wanted);
    Evidence expected = {wanted == 'B' ? FROM_NOWHERE : FROM_RULE, 0, ANY_REFERENCE};
    if (wanted != 'L') expected.type = verify_type_of_text(v, arrays[kind]);
    reject_operand(v, opcode, array, expected);
    return TYPE_TOP;
}

static void store_element(Verifier *v, Opcode opcode) {
    verify_pop_value(v, opcode == OP_aastore ? TYPE_OBJECT : type_of_letter(opcode_info[opcode].effect[2]));
    pop_element(v, opcode, opcode - OP_iastore);
}

static void array_length(Verifier *v) {
    Type array = verify_pop(v, ANY_REFERENCE);
    if (array != TYPE_NULL && !verify_dimensions(v, array)) reject_operand(v, OP_arraylength, array, (Evidence){0});
    verify_push(v, TYPE_INT);
}

/* Up to two slots that do not split a long or double, the lower one first. */
typedef struct {
    uint32_t count;
    Type slots[2];
} Slots;

static Slots pop_slots(Verifier *v, Opcode opcode, uint32_t count) {
    if (count < 2) return (Slots){count, {count ? verify_pop(v, ANY_CATEGORY_1) : TYPE_TOP}};
    Type upper = verify_pop(v, TYPE_TOP);
    bool is_half = upper == TYPE_LONG_2ND || upper == TYPE_DOUBLE_2ND;
    if (!is_half && upper < TYPE_INT) reject_operand(v, opcode, upper, (Evidence){0});
    return (Slots){2, {verify_pop(v, is_half ? ANY_CATEGORY_2 : ANY_CATEGORY_1), upper}};
}

static void push_slots(Verifier *v, Slots slots) {
    for (uint32_t i = 0; i < slots.count; i++) verify_push(v, slots.slots[i]);
}

/* Moves the top slots under those below them, and leaves a copy on top unless this is a swap. */
static void shuffle(Verifier *v, Opcode opcode, uint32_t top_count, uint32_t below_count) {
    Slots top = pop_slots(v, opcode, top_count);
    Slots below = pop_slots(v, opcode, below_count);
    push_slots(v, top);
    push_slots(v, below);
    if (opcode != OP_swap) push_slots(v, top);
}

static void check_switch(Verifier *v, const Bytecode *instruction) {
    uint32_t bci = v->state.bci;
    for (uint32_t at = bci + 1; at % 4 && v->file->major < JAVA_7; at++)
        if (v->code.bytecodes[at]) verify_reject(v, BAD_CODE, "Nonzero padding byte in lookupswitch or tableswitch");
    verify_pop(v, TYPE_INT);
    for (int32_t i = 1; i < instruction->extra; i++)
        if (bytecode_switch_case(instruction, bci, i - 1).key >= bytecode_switch_case(instruction, bci, i).key)
            verify_reject(v, BAD_CODE, "Bad lookupswitch instruction");
    verify_branch(v, instruction->operand);
    for (int32_t i = 0; i < instruction->extra; i++) verify_branch(v, bytecode_switch_case(instruction, bci, i).target);
}

static void return_value(Verifier *v, Type kind) {
    Type type = verify_pop_slots_of(v, kind);
    Reason reason = {.found = verify_popped(v, type), .expected = {FROM_SIGNATURE, 0, v->result}, .state = &v->state};
    if (v->result == TYPE_TOP) verify_reject(v, &reason, "Method does not expect a return value");
    if (!verify_is_assignable(v, type, v->result)) verify_reject(v, &reason, "Bad return type");
}

static void return_nothing(Verifier *v) {
    if (v->result != TYPE_TOP) verify_reject(v, BAD_CODE, "Method expects a return value");
    if (v->state.this_uninitialized && classfile_utf8_equals(v->file, v->method.name, "<init>"))
        verify_reject(v, BAD_CODE, "Constructor must call super() or this() before return");
}

static void new_object(Verifier *v, const Bytecode *instruction) {
    Type type = class_operand(v, instruction);
    if (verify_dimensions(v, type))
        verify_reject(v, REASON(.found = {FROM_CONSTANT, instruction->operand, type}), "Illegal new instruction");
    verify_push(v, TYPE_UNINITIALIZED + v->state.bci);
}

static void new_primitive_array(Verifier *v, uint32_t kind) {
    static const char *const arrays[] = {"[Z", "[C", "[F", "[D", "[B", "[S", "[I", "[J"};
    if (kind >= COUNT_OF(arrays)) verify_reject(v, BAD_CODE, "Illegal newarray instruction");
    verify_pop(v, TYPE_INT);
    if (verify_ok(v)) verify_push(v, verify_type_of_text(v, arrays[kind]));
}

static void new_reference_array(Verifier *v, const Bytecode *instruction) {
    Type component = class_operand(v, instruction);
    verify_pop(v, TYPE_INT);
    if (verify_dimensions(v, component) >= MAX_ARRAY_DIMENSIONS)
        verify_reject(v, BAD_CODE, "Illegal anewarray instruction, array has more than 255 dimensions");
    verify_push(v, verify_array_of(v, component));
}

static void new_nested_array(Verifier *v, const Bytecode *instruction) {
    Type type = class_operand(v, instruction);
    int32_t dimensions = (int32_t)verify_dimensions(v, type);
    if (!dimensions)
        verify_reject(v, REASON(.found = {FROM_CONSTANT, instruction->operand, type}),
                      "Illegal constant pool index in multianewarray instruction");
    if (!instruction->extra || instruction->extra > dimensions)
        verify_reject(v, BAD_CODE, "Illegal dimension in multianewarray instruction: %d", instruction->extra);
    for (int32_t i = 0; i < instruction->extra; i++) verify_pop(v, TYPE_INT);
    verify_push(v, type);
}

static void test_class(Verifier *v, const Bytecode *instruction) {
    Type type = class_operand(v, instruction);
    verify_pop(v, TYPE_OBJECT);
    verify_push(v, instruction->opcode == OP_checkcast ? type : TYPE_INT);
}

static void reject_subroutine(Verifier *v) {
    uint8_t opcode = v->code.bytecodes[v->state.bci];
    if (opcode == OP_wide) verify_reject(v, BAD_CODE, "Bad wide instruction");
    verify_reject(v, BAD_CODE, "Bad instruction: %02x", opcode);
}

void verify_instruction(Verifier *v, const Bytecode *instruction) {
    Opcode opcode = instruction->opcode;
    uint32_t operand = instruction->operand;
    switch (opcode) {
    case OP_aconst_null: verify_push(v, TYPE_NULL); break;
    case OP_ldc ... OP_ldc2_w: load_constant(v, instruction); break;
    case OP_iload ... OP_aload:
        verify_push_value(v, verify_get_local(v, operand, operand_types[opcode - OP_iload]));
        break;
    case OP_istore ... OP_astore:
        verify_set_local(v, operand, verify_pop_value(v, operand_types[opcode - OP_istore]));
        break;
    case OP_iinc: verify_get_local(v, operand, TYPE_INT); break;
    case OP_iaload ... OP_saload: verify_push_value(v, pop_element(v, opcode, opcode - OP_iaload)); break;
    case OP_iastore ... OP_sastore: store_element(v, opcode); break;
    case OP_pop ... OP_pop2: pop_slots(v, opcode, 1 + opcode - OP_pop); break;
    case OP_dup ... OP_dup2_x2: shuffle(v, opcode, 1 + (opcode - OP_dup) / 3, (opcode - OP_dup) % 3); break;
    case OP_swap: shuffle(v, opcode, 1, 1); break;
    case OP_ifeq ... OP_goto:
    case OP_ifnull ... OP_ifnonnull:
        apply_effect(v, opcode_info[opcode].effect);
        verify_branch(v, instruction->operand);
        break;
    case OP_jsr ... OP_ret: reject_subroutine(v); break;
    case OP_tableswitch ... OP_lookupswitch: check_switch(v, instruction); break;
    case OP_ireturn ... OP_areturn: return_value(v, operand_types[opcode - OP_ireturn]); break;
    case OP_return: return_nothing(v); break;
    case OP_getstatic ... OP_putfield: verify_field_access(v, instruction); break;
    case OP_invokevirtual ... OP_invokedynamic: verify_call(v, instruction); break;
    case OP_new: new_object(v, instruction); break;
    case OP_newarray: new_primitive_array(v, operand - FIRST_ARRAY_TYPE_CODE); break;
    case OP_anewarray: new_reference_array(v, instruction); break;
    case OP_multianewarray: new_nested_array(v, instruction); break;
    case OP_arraylength: array_length(v); break;
    case OP_athrow: verify_pop(v, TYPE_THROWABLE); break;
    case OP_checkcast ... OP_instanceof: test_class(v, instruction); break;
    default: apply_effect(v, opcode_info[opcode].effect);
    }
}
