/* verify_members.c: the instructions that use fields and call methods. */
#include "vm/classfile/verify_context.h"

static bool is_protected(Verifier *v, Type owner, MemberRef member) {
    const VerifierHost *host = v->host;
    if (owner == v->this_type || !host->has_superclass_named(host->context, verify_name_of(v, owner))) return false;
    void *superclass = verify_load(v, owner);
    return superclass && host->is_protected(host->context, superclass, classfile_utf8(v->file, member.name),
                                            classfile_utf8(v->file, member.descriptor));
}

/* Another package's protected member may be used only on objects of this class (JVMS 4.10.1.8). */
static void check_protected(Verifier *v, Type owner, MemberRef member, Type object, const char *what) {
    if (object == v->this_type || !is_protected(v, owner, member)) return;
    if (owner == TYPE_OBJECT && verify_dimensions(v, object) && classfile_utf8_equals(v->file, member.name, "clone"))
        return;
    if (!verify_is_assignable_slowly(v, object, v->this_type, true))
        verify_reject(
            v, REASON(.found = verify_popped(v, object), .expected = {FROM_RULE, 0, v->this_type}, .state = &v->state),
            "Bad access to protected %s", what);
}

static bool texts_equal(const ClassFile *file, uint16_t a, uint16_t b) {
    return bytes_equal(classfile_utf8(file, a), classfile_utf8(file, b));
}

static bool declares_field(const ClassFile *file, MemberRef member) {
    ClassFileMember field = {.next = file->fields};
    for (uint32_t i = 0; i < file->field_count; i++) {
        field = classfile_member(file, field.next);
        if (texts_equal(file, field.name, member.name) && texts_equal(file, field.descriptor, member.descriptor))
            return true;
    }
    return false;
}

static void check_put_field(Verifier *v, uint32_t index, Type owner, MemberRef member) {
    Type popped = verify_pop(v, TYPE_TOP), object = popped;
    /* A constructor may set its own fields before it calls super(). */
    if (object == TYPE_UNINITIALIZED_THIS && owner == v->this_type && declares_field(v->file, member)) object = owner;
    if (!verify_is_assignable(v, object, owner))
        verify_reject(
            v, REASON(.found = verify_popped(v, popped), .expected = {FROM_CONSTANT, index, owner}, .state = &v->state),
            "Bad type on operand stack in putfield");
    check_protected(v, owner, member, object, "data in putfield");
}

void verify_field_access(Verifier *v, const Bytecode *instruction) {
    if (!verify_constant(v, instruction->operand, 1 << CONSTANT_FIELD)) return;
    Opcode opcode = instruction->opcode;
    MemberRef member = classfile_member_ref(v->file, instruction->operand);
    Type owner = verify_type_of_class(v, member.owner), type = verify_signature(v, member.descriptor)->result;
    if (opcode >= OP_getfield && verify_dimensions(v, owner))
        verify_reject(v, REASON(.found = {FROM_CONSTANT, instruction->operand, owner}),
                      "Expecting reference to class in class %.*s at constant pool index %d", TEXT_OF(v->host->name),
                      instruction->operand);
    if (opcode == OP_putstatic || opcode == OP_putfield) verify_pop_slots_of(v, type);
    if (opcode == OP_putfield) check_put_field(v, instruction->operand, owner, member);
    if (opcode == OP_getfield) check_protected(v, owner, member, verify_pop(v, owner), "data in getfield");
    if (opcode == OP_getstatic || opcode == OP_getfield) verify_push_value(v, type);
}

static bool is_superclass(Verifier *v, Type type) {
    return v->file->super_class && type == verify_type_of_class(v, v->file->super_class);
}

static bool is_self_or_direct_supertype(Verifier *v, Type type) {
    for (uint32_t i = 0; i < v->file->interface_count; i++)
        if (type == verify_type_of_class(v, classfile_interface(v->file, i))) return true;
    return type == v->this_type || is_superclass(v, type);
}

static void check_special_owner(Verifier *v, uint32_t index, Type owner) {
    if (is_self_or_direct_supertype(v, owner)) return;
    if (!verify_is_assignable(v, v->this_type, owner))
        verify_reject(v, BAD_CODE, "Bad invokespecial instruction: current class isn't assignable to reference class.");
    if (classfile_tag(v->file, index) == CONSTANT_INTERFACE_METHOD)
        verify_reject(v, BAD_CODE,
                      "Bad invokespecial instruction: interface method reference is in an indirect superinterface.");
}

static void check_new_object(Verifier *v, Type owner, MemberRef member, Type object) {
    uint16_t class_index = read_u2(v->code.bytecodes + (object - TYPE_UNINITIALIZED) + 1);
    if (!verify_constant(v, class_index, 1 << CONSTANT_CLASS)) return;
    Type made = verify_type_of_class(v, class_index);
    if (made != owner)
        verify_reject(v,
                      REASON(.found = {FROM_CONSTANT, class_index, made},
                             .expected = {FROM_CONSTANT, read_u2(v->code.bytecodes + v->state.bci + 1), owner}),
                      "Call to wrong <init> method");
    if (is_protected(v, owner, member) && !verify_is_assignable_slowly(v, owner, v->this_type, true))
        verify_reject(v, REASON(.found = {FROM_CONSTANT, class_index, owner}, .expected = {FROM_RULE, 0, v->this_type}),
                      "Bad access to protected <init> method");
}

static void check_construction(Verifier *v, Type owner, MemberRef member) {
    Type object = verify_pop(v, ANY_REFERENCE);
    bool is_this = object == TYPE_UNINITIALIZED_THIS;
    if (is_this) {
        if (owner != v->this_type && !is_superclass(v, owner))
            verify_reject(v, REASON(.found = {FROM_RULE, 0, owner}, .expected = {FROM_RULE, 0, v->this_type}),
                          "Bad <init> method call");
    } else if (object >= TYPE_UNINITIALIZED && object < TYPE_NAMED) {
        check_new_object(v, owner, member, object);
    } else {
        verify_reject(v, REASON(.found = verify_popped(v, object), .state = &v->state),
                      "Bad operand type when invoking <init>");
    }
    /* A handler must accept the object both before and after the call, so that it cannot use either. */
    verify_handlers(v, is_this);
    verify_initialize(v, object, is_this ? v->this_type : owner);
    verify_handlers(v, is_this);
}

static uint32_t tags_for_call(const Verifier *v, Opcode opcode) {
    if (opcode == OP_invokedynamic) return 1 << CONSTANT_INVOKE_DYNAMIC;
    if (opcode == OP_invokeinterface) return 1 << CONSTANT_INTERFACE_METHOD;
    bool either = opcode != OP_invokevirtual && v->file->major >= JAVA_8;
    return 1 << CONSTANT_METHOD | (either ? 1 << CONSTANT_INTERFACE_METHOD : 0);
}

static void check_extra_operands(Verifier *v, const Bytecode *instruction, const Signature *signature) {
    const uint8_t *bytes = v->code.bytecodes + v->state.bci;
    if (instruction->opcode == OP_invokeinterface) {
        if (bytes[3] != signature->count + 1)
            verify_reject(v, BAD_CODE, "Inconsistent args count operand in invokeinterface");
        if (bytes[4]) verify_reject(v, BAD_CODE, "Fourth operand byte of invokeinterface must be zero");
    }
    if (instruction->opcode == OP_invokedynamic && (bytes[3] || bytes[4]))
        verify_reject(v, BAD_CODE, "Third and fourth operand bytes of invokedynamic must be zero");
}

void verify_call(Verifier *v, const Bytecode *instruction) {
    Opcode opcode = instruction->opcode;
    uint32_t index = instruction->operand;
    if (!verify_constant(v, index, tags_for_call(v, opcode))) return;
    MemberRef member = classfile_member_ref(v->file, index);
    Type owner = opcode == OP_invokedynamic ? TYPE_TOP : verify_type_of_class(v, member.owner);
    const Signature *signature = verify_signature(v, member.descriptor);
    check_extra_operands(v, instruction, signature);

    bool constructs = classfile_utf8(v->file, member.name).data[0] == '<';
    if (constructs && (opcode != OP_invokespecial || !classfile_utf8_equals(v->file, member.name, "<init>")))
        verify_reject(v, BAD_CODE, "Illegal call to internal method");
    if (!constructs && opcode == OP_invokespecial) check_special_owner(v, index, owner);

    for (uint32_t i = signature->count; i--;) verify_pop(v, signature->slots[i]);
    if (constructs)
        check_construction(v, owner, member);
    else if (opcode == OP_invokevirtual)
        check_protected(v, owner, member, verify_pop(v, owner), "data in invokevirtual");
    else if (opcode == OP_invokespecial || opcode == OP_invokeinterface)
        verify_pop(v, opcode == OP_invokespecial ? v->this_type : owner);
    if (signature->result != TYPE_TOP) verify_push_value(v, signature->result);
}
