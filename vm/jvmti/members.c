/* members.c: what agents may ask about a field or a method. */
#include "vm/classfile/descriptor.h"
#include "vm/core/revision.h"
#include "vm/jvmti/classes.h"
#include "vm/jvmti/variable_table.h"

#include <string.h>

/* Of a Field or a Method. */
#define IS_SYNTHETIC(member)             \
    ((member)->access & ACC_SYNTHETIC || \
     classfile_attribute(&(member)->owner->file, (member)->attributes, "Synthetic").data)
#define GIVE_NAMES(member)                                                                        \
    do {                                                                                          \
        if (name) *name = checked_strdup((member)->name->text);                                   \
        if (descriptor) *descriptor = checked_strdup((member)->descriptor->text);                 \
        if (generic) *generic = classes_generic_signature((member)->owner, (member)->attributes); \
    } while (0)

static const Method *body_of(jmethodID method) { return method_newest((const Method *)method); }

static jvmtiError check_field(jfieldID field) {
    REQUIRE_STARTED();
    return field ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_FIELDID;
}

static jvmtiError check_method(jmethodID method) {
    REQUIRE_STARTED();
    return method ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_METHODID;
}

static jvmtiError check_not_native(jmethodID method) {
    TRY(check_method(method));
    return ((const Method *)method)->access & ACC_NATIVE ? JVMTI_ERROR_NATIVE_METHOD : JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetFieldName(jvmtiEnv *jvmti, jclass mirror, jfieldID field, char **name, char **descriptor,
                              char **generic) {
    TRY(check_field(field));
    GIVE_NAMES((const Field *)field);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetMethodName(jvmtiEnv *jvmti, jmethodID method, char **name, char **descriptor, char **generic) {
    TRY(check_method(method));
    GIVE_NAMES((const Method *)method);
    return JVMTI_ERROR_NONE;
}

/* Functions whose one result is an expression of `field` or `method`. */
#define FIELD_QUERY(name, Type, answer)                                                  \
    jvmtiError jvmti_##name(jvmtiEnv *jvmti, jclass mirror, jfieldID id, Type *result) { \
        TRY(check_field(id));                                                            \
        REQUIRE(result, NULL_POINTER);                                                   \
        const Field *field = (const Field *)id;                                          \
        *result = (answer);                                                              \
        return JVMTI_ERROR_NONE;                                                         \
    }
#define METHOD_QUERY(name, check, Type, answer)                            \
    jvmtiError jvmti_##name(jvmtiEnv *jvmti, jmethodID id, Type *result) { \
        TRY(check(id));                                                    \
        REQUIRE(result, NULL_POINTER);                                     \
        const Method *method = (const Method *)id;                         \
        *result = (answer);                                                \
        return JVMTI_ERROR_NONE;                                           \
    }
FIELD_QUERY(GetFieldDeclaringClass, jclass, env_local(class_mirror(field->owner)))
FIELD_QUERY(GetFieldModifiers, jint, field->access)
FIELD_QUERY(IsFieldSynthetic, jboolean, IS_SYNTHETIC(field))
METHOD_QUERY(GetMethodDeclaringClass, check_method, jclass, env_local(class_mirror(method->owner)))
METHOD_QUERY(GetMethodModifiers, check_method, jint, method->access)
METHOD_QUERY(IsMethodNative, check_method, jboolean, (method->access & ACC_NATIVE) != 0)
METHOD_QUERY(IsMethodSynthetic, check_method, jboolean, IS_SYNTHETIC(method))
METHOD_QUERY(IsMethodObsolete, check_method, jboolean, method_is_obsolete(method))
METHOD_QUERY(GetMaxLocals, check_not_native, jint, method_bytecode(method_newest(method)).max_locals)
METHOD_QUERY(GetArgumentsSize, check_not_native, jint,
             !method_is_static(method) + (jint)descriptor_parameter_slots(method->descriptor->text))

jvmtiError jvmti_GetMethodLocation(jvmtiEnv *jvmti, jmethodID method, jlocation *start, jlocation *end) {
    TRY(check_not_native(method));
    REQUIRE(start && end, NULL_POINTER);
    *end = (jlocation)method_bytecode(body_of(method)).length - 1;
    *start = MIN(*end, 0);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetBytecodes(jvmtiEnv *jvmti, jmethodID method, jint *length, unsigned char **bytes) {
    REQUIRE_CAPABILITY(jvmti, can_get_bytecodes);
    TRY(check_not_native(method));
    REQUIRE(length && bytes, NULL_POINTER);
    CodeAttribute code = method_bytecode(body_of(method));
    *length = (jint)code.length;
    *bytes = code.length ? memcpy(RESULT_ARRAY(unsigned char, code.length), code.bytecodes, code.length) : NULL;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetLineNumberTable(jvmtiEnv *jvmti, jmethodID id, jint *count, jvmtiLineNumberEntry **table) {
    REQUIRE_CAPABILITY(jvmti, can_get_line_numbers);
    TRY(check_not_native(id));
    REQUIRE(count && table, NULL_POINTER);
    const ClassFile *file = &body_of(id)->owner->file;
    CodeAttribute code = method_bytecode(body_of(id));
    REQUIRE(code.bytecodes, ABSENT_INFORMATION);
    VEC(jvmtiLineNumberEntry) lines = {0};
    for (AttributeCursor cursor = classfile_attributes(file, code.attributes); classfile_next_attribute(&cursor);) {
        if (!classfile_utf8_equals(file, cursor.name, "LineNumberTable")) continue;
        for (uint32_t at = 2; at + 4 <= cursor.body.length; at += 4)
            VEC_PUSH(lines, (jvmtiLineNumberEntry){read_u2(cursor.body.data + at), read_u2(cursor.body.data + at + 2)});
    }
    *count = (jint)lines.count;
    *table = lines.items;
    return lines.count ? JVMTI_ERROR_NONE : JVMTI_ERROR_ABSENT_INFORMATION;
}

jvmtiError jvmti_GetLocalVariableTable(jvmtiEnv *jvmti, jmethodID method, jint *count,
                                       jvmtiLocalVariableEntry **table) {
    REQUIRE_CAPABILITY(jvmti, can_access_local_variables);
    TRY(check_not_native(method));
    REQUIRE(count && table, NULL_POINTER);
    VariableTable variables = variable_table_of(body_of(method), "LocalVariableTable");
    VariableTable generics = variable_table_of(body_of(method), "LocalVariableTypeTable");
    REQUIRE(variables.rows, ABSENT_INFORMATION);
    *count = (jint)variables.count;
    *table = RESULT_ARRAY(jvmtiLocalVariableEntry, variables.count);
    for (uint32_t i = 0; i < variables.count; i++) {
        Variable variable = variable_table_row(&variables, i);
        Bytes generic = variable_table_find(&generics, variable.slot, variable.start).descriptor;
        (*table)[i] = (jvmtiLocalVariableEntry){
            variable.start,         variable.length, env_copy_text(variable.name), env_copy_text(variable.descriptor),
            env_copy_text(generic), variable.slot};
    }
    return JVMTI_ERROR_NONE;
}
