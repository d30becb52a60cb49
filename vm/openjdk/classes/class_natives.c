/* class_natives.c: the natives of java.lang.Class that describe the class itself. */
#include "vm/openjdk/classes/class_natives.h"

#include "vm/classfile/descriptor.h"
#include "vm/core/exception.h"
#include "vm/loader/boot_lookup.h"
#include "vm/memory/heap.h"
#include "vm/memory/intern.h"
#include "vm/openjdk/builtins.h"
#include "vm/openjdk/classes/inner_classes.h"
#include "vm/openjdk/native_support.h"

#include <string.h>

Object *class_natives_name(Thread *t, Class *klass) {
    uint32_t field = BOOT_FIELD(known.Class, "name");
    Object *name = object_get_ref(class_mirror(klass), field);
    if (name) return name;
    AUTO_FREE char *text = class_external_name(klass);
    name = intern_utf8(t, text, strlen(text));
    object_set_ref(class_mirror(klass), field, name);
    return name;
}

bool class_natives_is_record(const Class *klass) {
    return klass->access & ACC_FINAL && klass->super && klass->super->name == SYMBOL("java/lang/Record") &&
           class_attribute(klass, "Record").data;
}

EXPORT Handle JVM_InitClassName(Thread *t, Handle mirror) {
    return handle_new(t, class_natives_name(t, class_of_handle(mirror)));
}

EXPORT Handle JVM_FindPrimitiveClass(Thread *t, const char *name) {
    for (const char *type = "ZBCSIJFDV"; *type; type++)
        if (strcmp(name, type_primitive_name(*type)) == 0) return handle_of_class(t, known.primitives[(int)*type]);
    exception_throw(t, EXC_ClassNotFoundException, "%s", name);
    return NULL;
}

EXPORT Handle JVM_GetClassInterfaces(Thread *t, Handle mirror) {
    Class *klass = class_of_handle(mirror);
    if (class_is_array(klass))
        return handle_new(t, native_class_array(t, (Class *[]){known.Cloneable, known.Serializable}, 2));
    return handle_new(t, native_class_array(t, klass->interfaces, klass->direct_interface_count));
}

EXPORT jboolean JVM_IsInterface(Thread *t, Handle mirror) { return class_is_interface(class_of_handle(mirror)); }
EXPORT jboolean JVM_IsArrayClass(Thread *t, Handle mirror) { return class_is_array(class_of_handle(mirror)); }
EXPORT jboolean JVM_IsPrimitiveClass(Thread *t, Handle mirror) { return class_is_primitive(class_of_handle(mirror)); }
EXPORT jboolean JVM_IsHiddenClass(Thread *t, Handle mirror) { return class_of_handle(mirror)->hidden; }
EXPORT jboolean JVM_IsRecord(Thread *t, Handle mirror) { return class_natives_is_record(class_of_handle(mirror)); }
EXPORT jint JVM_GetClassModifiers(Thread *t, Handle mirror) { return inner_classes_modifiers(class_of_handle(mirror)); }

static jint access_flags(Class *klass) {
    return class_is_primitive(klass) ? inner_classes_modifiers(klass) : klass->access & ~ACC_MODULE;
}

EXPORT jint JVM_GetClassAccessFlags(Thread *t, Handle mirror) { return access_flags(class_of_handle(mirror)); }

EXPORT Handle JVM_GetClassSigners(Thread *t, Handle mirror) {
    Handle signers = handle_new(t, object_get_ref(handle_get(mirror), known.class_vm_signers));
    return signers ? handle_new(t, object_copy(t, signers)) : NULL;
}

EXPORT void JVM_SetClassSigners(Thread *t, Handle mirror, Handle signers) {
    if (class_of_handle(mirror)->file.bytes) native_set_field(t, mirror, known.class_vm_signers, handle_get(signers));
}

EXPORT Handle JVM_GetProtectionDomain(Thread *t, Handle mirror) {
    if (mirror) return handle_new(t, object_get_ref(handle_get(mirror), known.class_vm_protection_domain));
    exception_throw_plain(t, EXC_NullPointerException);
    return NULL;
}

EXPORT Handle JVM_GetClassSignature(Thread *t, Handle mirror) {
    Class *klass = class_of_handle(mirror);
    return handle_new(t, native_generic_signature(t, klass, klass->file.attributes));
}

EXPORT Handle JVM_GetClassAnnotations(Thread *t, Handle mirror) {
    Class *klass = class_of_handle(mirror);
    return handle_new(t, native_attribute_bytes(t, klass, klass->file.attributes, ANNOTATIONS));
}

EXPORT Handle JVM_GetClassTypeAnnotations(Thread *t, Handle mirror) {
    Class *klass = class_of_handle(mirror);
    return handle_new(t, native_attribute_bytes(t, klass, klass->file.attributes, TYPE_ANNOTATIONS));
}

static bool is_instance(const Value *arguments, Value *result) {
    *result = INT_VALUE(object_is_instance(arguments[1].l, mirror_class(arguments[0].l)));
    return true;
}

static bool is_assignable_from(const Value *arguments, Value *result) {
    if (!arguments[1].l) return false;
    Class *super = mirror_class(arguments[0].l), *sub = mirror_class(arguments[1].l);
    bool any_primitive = class_is_primitive(sub) || class_is_primitive(super);
    *result = INT_VALUE(any_primitive ? sub == super : class_is_subtype(sub, super));
    return true;
}

static bool get_superclass(const Value *arguments, Value *result) {
    Class *klass = mirror_class(arguments[0].l);
    Class *super = class_is_array(klass) ? known.Object : class_is_interface(klass) ? NULL : klass->super;
    *result = REF_VALUE(super ? class_mirror(super) : NULL);
    return true;
}

#define CLASS_QUERY(name, answer)                             \
    static bool name(const Value *arguments, Value *result) { \
        if (!arguments[0].l) return false;                    \
        Class *klass = mirror_class(arguments[0].l);          \
        *result = INT_VALUE(answer);                          \
        return true;                                          \
    }
CLASS_QUERY(is_array, class_is_array(klass))
CLASS_QUERY(is_primitive, class_is_primitive(klass))
CLASS_QUERY(is_interface, class_is_interface(klass))
CLASS_QUERY(is_hidden, klass->hidden)
CLASS_QUERY(get_modifiers, inner_classes_modifiers(klass))
CLASS_QUERY(get_access_flags, access_flags(klass))

static const Intrinsic class_intrinsics[] = {
    {"isInstance", "(Ljava/lang/Object;)Z", is_instance},
    {"isAssignableFrom", "(Ljava/lang/Class;)Z", is_assignable_from},
    {"getSuperclass", "()Ljava/lang/Class;", get_superclass},
    {"isArray", "()Z", is_array},
    {"isPrimitive", "()Z", is_primitive},
    {"isInterface", "()Z", is_interface},
    {"isHidden", "()Z", is_hidden},
    {"getModifiers", "()I", get_modifiers},
    {0},
};
BUILTINS(class_queries, "java/lang/Class", NULL, class_intrinsics);

static const Intrinsic reflection_intrinsics[] = {
    {"getClassAccessFlags", "(Ljava/lang/Class;)I", get_access_flags},
    {0},
};
BUILTINS(class_access, "jdk/internal/reflect/Reflection", NULL, reflection_intrinsics);
