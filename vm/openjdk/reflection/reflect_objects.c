/* reflect_objects.c: makes Field, Method, Constructor and Parameter objects. A member's `slot` is its index in its
 * class. */
#include "vm/openjdk/reflection/reflect_objects.h"

#include "vm/classfile/descriptor.h"
#include "vm/core/exception.h"
#include "vm/exec/call.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/class_init.h"
#include "vm/loader/loader.h"
#include "vm/loader/package_access.h"
#include "vm/loader/resolve.h"
#include "vm/openjdk/classes/class_natives.h"
#include "vm/openjdk/native_support.h"

/* The fields that Method and Constructor each declare for themselves. */
typedef struct {
    uint32_t owner, slot, parameters, exceptions, modifiers, signature, annotations, parameter_annotations;
} ExecutableFields;

static const ExecutableFields *executable_fields(const Class *klass) {
    static ExecutableFields both[2];
    ExecutableFields *fields = &both[klass->name == SYMBOL("java/lang/reflect/Constructor")];
    if (likely(fields->owner)) return fields;
    *fields = (ExecutableFields){
        boot_lookup_field(klass, "clazz"),          boot_lookup_field(klass, "slot"),
        boot_lookup_field(klass, "parameterTypes"), boot_lookup_field(klass, "exceptionTypes"),
        boot_lookup_field(klass, "modifiers"),      boot_lookup_field(klass, "signature"),
        boot_lookup_field(klass, "annotations"),    boot_lookup_field(klass, "parameterAnnotations"),
    };
    return fields;
}

Method *reflect_method_of(const Object *executable) {
    const ExecutableFields *fields = executable_fields(object_class(executable));
    return &mirror_class(object_get_ref(executable, fields->owner))->methods[FIELD(int32_t, executable, fields->slot)];
}

Field *reflect_field_of(const Object *field) {
    const Class *klass = object_class(field);
    Class *owner = mirror_class(object_get_ref(field, BOOT_FIELD(klass, "clazz")));
    return &owner->fields[FIELD(int32_t, field, BOOT_FIELD(klass, "slot"))];
}

static Class *load_type(Thread *t, const Class *owner, const char *descriptor) {
    Class *type = loader_load_descriptor(t, owner->loader, descriptor);
    return type && package_access_check(t, owner, type) ? type : NULL;
}

Object *reflect_type_mirror(Thread *t, const Class *owner, const char *descriptor) {
    const Class *type = load_type(t, owner, descriptor);
    return type ? class_mirror(type) : NULL;
}

static Object *parameter_types(Thread *t, const Method *method) {
    Class *types[MAX_ARGUMENTS];
    size_t count = 0;
    for (const char *p = method->descriptor->text + 1; *p != ')'; p = descriptor_skip(p)) {
        types[count] = load_type(t, method->owner, p);
        if (!types[count++]) return NULL;
    }
    return native_class_array(t, types, count);
}

static Object *exception_types(Thread *t, const Method *method) {
    Bytes listed = classfile_attribute(&method->owner->file, method->attributes, "Exceptions");
    ClassList types = {0};
    for (uint32_t at = 2; at < listed.length && !t->exception; at += 2)
        VEC_PUSH(types, resolve_class(t, method->owner, read_u2(listed.data + at)));
    return handle_get(native_take_class_list(t, &types));
}

static bool fill_executable(Thread *t, Handle object, const Method *method) {
    const ExecutableFields *fields = executable_fields(object_class(handle_get(object)));
    const Class *owner = method->owner;
    uint32_t attributes = method->attributes;
    FIELD(int32_t, handle_get(object), fields->slot) = (int32_t)(method - owner->methods);
    FIELD(int32_t, handle_get(object), fields->modifiers) = method->access & METHOD_MODIFIERS;
    return native_set_field(t, object, fields->owner, class_mirror(owner)) &&
           native_set_field(t, object, fields->parameters, parameter_types(t, method)) &&
           native_set_field(t, object, fields->exceptions, exception_types(t, method)) &&
           native_set_field(t, object, fields->signature, native_generic_signature(t, owner, attributes)) &&
           native_set_field(t, object, fields->annotations,
                            native_attribute_bytes(t, owner, attributes, ANNOTATIONS)) &&
           native_set_field(t, object, fields->parameter_annotations,
                            native_attribute_bytes(t, owner, attributes, "RuntimeVisibleParameterAnnotations"));
}

static Class *method_class(Thread *t) { return BOOT_CLASS(t, "java/lang/reflect/Method"); }
static Class *constructor_class(Thread *t) { return BOOT_CLASS(t, "java/lang/reflect/Constructor"); }
static Class *field_class(Thread *t) { return BOOT_CLASS(t, "java/lang/reflect/Field"); }

Object *reflect_new_method(Thread *t, Method *method) {
    HANDLE_SCOPE(t);
    Class *klass = method_is_constructor(method) ? constructor_class(t) : method_class(t);
    Handle object = native_new_object(t, klass);
    if (!object || !fill_executable(t, object, method)) return NULL;
    if (method_is_constructor(method)) return handle_get(object);
    bool filled =
        native_set_field(t, object, BOOT_FIELD(klass, "name"), native_intern_symbol(t, method->name)) &&
        native_set_field(t, object, BOOT_FIELD(klass, "returnType"),
                         reflect_type_mirror(t, method->owner, descriptor_result(method->descriptor->text))) &&
        native_set_field(t, object, BOOT_FIELD(klass, "annotationDefault"),
                         native_attribute_bytes(t, method->owner, method->attributes, "AnnotationDefault"));
    return filled ? handle_get(object) : NULL;
}

bool reflect_field_is_trusted_final(const Field *field) {
    return field->access & ACC_FINAL &&
           (field->access & ACC_STATIC || field->owner->hidden || class_natives_is_record(field->owner));
}

Object *reflect_new_field(Thread *t, Field *field) {
    HANDLE_SCOPE(t);
    Class *klass = field_class(t), *owner = field->owner;
    Handle object = native_new_object(t, klass);
    if (!object) return NULL;
    FIELD(int32_t, handle_get(object), BOOT_FIELD(klass, "slot")) = (int32_t)(field - owner->fields);
    FIELD(int32_t, handle_get(object), BOOT_FIELD(klass, "modifiers")) = field->access & FIELD_MODIFIERS;
    FIELD(bool, handle_get(object), BOOT_FIELD(klass, "trustedFinal")) = reflect_field_is_trusted_final(field);
    bool filled = native_set_field(t, object, BOOT_FIELD(klass, "clazz"), class_mirror(owner)) &&
                  native_set_field(t, object, BOOT_FIELD(klass, "name"), native_intern_symbol(t, field->name)) &&
                  native_set_field(t, object, BOOT_FIELD(klass, "type"),
                                   reflect_type_mirror(t, owner, field->descriptor->text)) &&
                  native_set_field(t, object, BOOT_FIELD(klass, "signature"),
                                   native_generic_signature(t, owner, field->attributes)) &&
                  native_set_field(t, object, BOOT_FIELD(klass, "annotations"),
                                   native_attribute_bytes(t, owner, field->attributes, ANNOTATIONS));
    return filled ? handle_get(object) : NULL;
}

static bool is_shown(uint16_t access, bool public_only) { return !public_only || access & ACC_PUBLIC; }

/* Asking for members links the class, so that one that fails verification cannot be reached by reflection. */
static bool link_for_reflection(Thread *t, Class *klass) { return !klass->file.bytes || class_link(t, klass); }

EXPORT Handle JVM_GetClassDeclaredFields(Thread *t, Handle mirror, jboolean public_only) {
    Class *klass = class_of_handle(mirror);
    if (!link_for_reflection(t, klass)) return NULL;
    int32_t count = 0;
    for (uint16_t i = 0; i < klass->file.field_count; i++) count += is_shown(klass->fields[i].access, public_only);
    Handle array = native_new_array(t, field_class(t), count);
    for (int32_t i = 0, filled = 0; !t->exception && filled < count; i++)
        if (is_shown(klass->fields[i].access, public_only))
            native_set_element(t, array, filled++, reflect_new_field(t, &klass->fields[i]));
    return array;
}

static bool is_selected(const Method *method, bool constructors, bool public_only) {
    return is_shown(method->access, public_only) &&
           (constructors ? method_is_constructor(method) : method->name->text[0] != '<');
}

static Handle declared_executables(Thread *t, Class *klass, bool constructors, bool public_only) {
    if (!link_for_reflection(t, klass)) return NULL;
    int32_t count = 0;
    for (uint16_t i = 0; i < klass->file.method_count; i++)
        count += is_selected(&klass->methods[i], constructors, public_only);
    Handle array = native_new_array(t, constructors ? constructor_class(t) : method_class(t), count);
    for (int32_t i = 0, filled = 0; !t->exception && filled < count; i++)
        if (is_selected(&klass->methods[i], constructors, public_only))
            native_set_element(t, array, filled++, reflect_new_method(t, &klass->methods[i]));
    return array;
}

EXPORT Handle JVM_GetClassDeclaredMethods(Thread *t, Handle mirror, jboolean public_only) {
    return declared_executables(t, class_of_handle(mirror), false, public_only);
}

EXPORT Handle JVM_GetClassDeclaredConstructors(Thread *t, Handle mirror, jboolean public_only) {
    return declared_executables(t, class_of_handle(mirror), true, public_only);
}

EXPORT Handle JVM_GetFieldTypeAnnotations(Thread *t, Handle object) {
    const Field *field = reflect_field_of(handle_get(object));
    return handle_new(t, native_attribute_bytes(t, field->owner, field->attributes, TYPE_ANNOTATIONS));
}

EXPORT Handle JVM_GetMethodTypeAnnotations(Thread *t, Handle object) {
    const Method *method = reflect_method_of(handle_get(object));
    return handle_new(t, native_attribute_bytes(t, method->owner, method->attributes, TYPE_ANNOTATIONS));
}

/* The format check leaves MethodParameters alone, so its indices are checked here. */
static Object *new_parameter(Thread *t, Class *klass, Handle executable, const uint8_t *row, int32_t index) {
    const Class *owner = reflect_method_of(handle_get(executable))->owner;
    uint16_t name_index = read_u2(row);
    if (name_index && classfile_tag(&owner->file, name_index) != CONSTANT_UTF8) {
        exception_throw(t, EXC_IllegalArgumentException, "%s",
                        name_index < owner->file.constant_count ? "Wrong type at constant pool index"
                                                                : "Constant pool index out of bounds");
        return NULL;
    }
    Object *name = name_index ? native_utf8_string(t, owner, name_index) : NULL;
    if (t->exception) return NULL;
    return call_constructor(
        t, BOOT_METHOD(klass, "<init>", "(Ljava/lang/String;ILjava/lang/reflect/Executable;I)V"),
        ARGUMENTS(REF_VALUE(name), INT_VALUE(read_u2(row + 2)), HANDLE_VALUE(executable), INT_VALUE(index)));
}

EXPORT Handle JVM_GetMethodParameters(Thread *t, Handle executable) {
    const Method *method = reflect_method_of(handle_get(executable));
    Bytes body = classfile_attribute(&method->owner->file, method->attributes, "MethodParameters");
    if (!body.data) return NULL;
    Class *klass = BOOT_CLASS(t, "java/lang/reflect/Parameter");
    Handle array = native_new_array(t, klass, body.data[0]);
    for (int32_t i = 0; !t->exception && i < body.data[0]; i++)
        native_set_element(t, array, i, new_parameter(t, klass, executable, body.data + 1 + 4 * i, i));
    return array;
}
