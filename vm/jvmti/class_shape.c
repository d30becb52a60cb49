#include "vm/jvmti/class_shape.h"

#include "vm/classfile/equivalence.h"

static bool has_same_supertypes(const ClassFile *old, const ClassFile *new) {
    if (old->interface_count != new->interface_count) return false;
    for (uint32_t i = 0; i < old->interface_count; i++)
        if (!equivalence_of_constants(old, classfile_interface(old, i), new, classfile_interface(new, i))) return false;
    return equivalence_of_constants(old, old->super_class, new, new->super_class);
}

static const Symbol *find_symbol(const ClassFile *file, uint16_t index) {
    Bytes text = classfile_utf8(file, index);
    return symbol_find((const char *)text.data, text.length);
}

static bool has_same_fields(const Class *klass, const ClassFile *file) {
    if (file->field_count != klass->file.field_count) return false;
    ClassFileMember member = {.next = file->fields};
    for (const Field *field = klass->fields; field < klass->fields + file->field_count; field++) {
        member = classfile_member(file, member.next);
        if (field->name != find_symbol(file, member.name) ||
            field->descriptor != find_symbol(file, member.descriptor) ||
            field->access != (member.access & FIELD_MODIFIERS))
            return false;
    }
    return true;
}

/* Unlike fields, methods may come in another order. */
static jvmtiError compare_methods(const Class *klass, const ClassFile *file) {
    ClassFileMember member = {.next = file->methods};
    for (uint32_t i = 0; i < file->method_count; i++) {
        member = classfile_member(file, member.next);
        const Symbol *name = find_symbol(file, member.name), *descriptor = find_symbol(file, member.descriptor);
        const Method *method = descriptor ? class_declared_method(klass, name, descriptor) : NULL;
        REQUIRE(method, UNSUPPORTED_REDEFINITION_METHOD_ADDED);
        REQUIRE(method->access == (member.access & METHOD_MODIFIERS) || name == SYMBOL("<clinit>"),
                UNSUPPORTED_REDEFINITION_METHOD_MODIFIERS_CHANGED);
    }
    REQUIRE(file->method_count == klass->file.method_count, UNSUPPORTED_REDEFINITION_METHOD_DELETED);
    return JVMTI_ERROR_NONE;
}

jvmtiError class_shape_compare(const Class *klass, const ClassFile *file) {
    REQUIRE(has_same_supertypes(&klass->file, file), UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED);
    REQUIRE(klass->access == classfile_class_access(file, file->access),
            UNSUPPORTED_REDEFINITION_CLASS_MODIFIERS_CHANGED);
    REQUIRE(equivalence_of_memberships(&klass->file, file), UNSUPPORTED_REDEFINITION_CLASS_ATTRIBUTE_CHANGED);
    REQUIRE(has_same_fields(klass, file), UNSUPPORTED_REDEFINITION_SCHEMA_CHANGED);
    return compare_methods(klass, file);
}
