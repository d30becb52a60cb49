#include "vm/jvmti/classes.h"

#include "vm/core/revision.h"
#include "vm/exec/redefine.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/loader.h"

#include <string.h>

static jvmtiError started_class(jclass mirror, Class **klass) {
    REQUIRE_STARTED();
    return env_class(mirror, klass);
}

/* For what goes with the bytecode of its methods. */
static jvmtiError newest_class(jclass mirror, Class **klass) {
    TRY(started_class(mirror, klass));
    *klass = class_newest(*klass);
    return JVMTI_ERROR_NONE;
}

static bool has_class_file(const Class *klass) { return klass->file.bytes != NULL; }

static jvmtiError prepared_class(jclass mirror, Class **klass) {
    TRY(started_class(mirror, klass));
    return !has_class_file(*klass) || (*klass)->state >= CLASS_LINKED ? JVMTI_ERROR_NONE
                                                                      : JVMTI_ERROR_CLASS_NOT_PREPARED;
}

jvmtiError jvmti_GetLoadedClasses(jvmtiEnv *jvmti, jint *count, jclass **classes) {
    REQUIRE_LIVE();
    REQUIRE(count && classes, NULL_POINTER);
    ObjectList list = {0};
    FOR_EACH_CLASS (klass)
        if (!class_is_primitive(klass)) env_list_add(&list, class_mirror(klass));
    return env_list_give(&list, count, classes);
}

jvmtiError jvmti_GetClassLoaderClasses(jvmtiEnv *jvmti, jobject class_loader, jint *count, jclass **classes) {
    REQUIRE_LIVE();
    REQUIRE(count && classes, NULL_POINTER);
    const Loader *loader = loader_of(handle_get(class_loader));
    ObjectList list = {0};
    FOR_EACH_CLASS (klass) {
        const Class *element = class_element(klass);
        bool is_initiated =
            class_is_primitive(element) ? element != klass : loader_find(loader, element->name) == element;
        if (is_initiated) env_list_add(&list, class_mirror(klass));
    }
    return env_list_give(&list, count, classes);
}

char *classes_generic_signature(const Class *klass, uint32_t attributes) {
    Bytes body = has_class_file(klass) ? classfile_attribute(&klass->file, attributes, "Signature") : (Bytes){0};
    if (body.length != 2 || classfile_tag(&klass->file, read_u2(body.data)) != CONSTANT_UTF8) return NULL;
    return env_copy_text(classfile_utf8(&klass->file, read_u2(body.data)));
}

static char *signature_of(Class *klass) {
    if (class_is_primitive(klass)) return checked_format("%c", klass->type);
    char *signature = checked_format(class_is_array(klass) ? "%s" : "L%s;", klass->name->text);
    if (class_element(klass)->hidden) *strrchr(signature, '+') = '.';
    return signature;
}

jvmtiError jvmti_GetClassSignature(jvmtiEnv *jvmti, jclass mirror, char **signature, char **generic) {
    Class *klass;
    TRY(started_class(mirror, &klass));
    if (signature) *signature = signature_of(klass);
    if (generic) *generic = classes_generic_signature(klass, klass->file.attributes);
    return JVMTI_ERROR_NONE;
}

static jint status_of(const Class *klass) {
    if (class_is_array(klass)) return JVMTI_CLASS_STATUS_ARRAY;
    if (class_is_primitive(klass)) return JVMTI_CLASS_STATUS_PRIMITIVE;
    if (klass->state == CLASS_LOADED) return 0;
    return JVMTI_CLASS_STATUS_VERIFIED | JVMTI_CLASS_STATUS_PREPARED |
           (klass->state == CLASS_INITIALIZED ? JVMTI_CLASS_STATUS_INITIALIZED : 0) |
           (klass->state == CLASS_FAILED ? JVMTI_CLASS_STATUS_ERROR : 0);
}

/* A function whose one result is an expression of `klass`. */
#define CLASS_QUERY(name, Type, answer)                                     \
    jvmtiError jvmti_##name(jvmtiEnv *jvmti, jclass mirror, Type *result) { \
        Class *klass;                                                       \
        TRY(started_class(mirror, &klass));                                 \
        REQUIRE(result, NULL_POINTER);                                      \
        *result = (answer);                                                 \
        return JVMTI_ERROR_NONE;                                            \
    }
CLASS_QUERY(GetClassStatus, jint, status_of(klass))
CLASS_QUERY(IsInterface, jboolean, class_is_interface(klass))
CLASS_QUERY(IsArrayClass, jboolean, class_is_array(klass))
CLASS_QUERY(IsModifiableClass, jboolean, redefine_is_possible(klass))
CLASS_QUERY(GetClassLoader, jobject, env_local(*klass->loader->object))

jvmtiError jvmti_GetClassModifiers(jvmtiEnv *jvmti, jclass mirror, jint *modifiers) {
    Class *klass;
    TRY(started_class(mirror, &klass));
    REQUIRE(modifiers, NULL_POINTER);
    Value declared;
    TRY(env_call(BOOT_METHOD(known.Class, "getModifiers", "()I"), ARGUMENTS(HANDLE_VALUE(mirror)), &declared));
    *modifiers = declared.i | (klass->access & ACC_SUPER);
    return JVMTI_ERROR_NONE;
}

static jvmtiError give_text(Bytes text, char **out) {
    REQUIRE(out, NULL_POINTER);
    REQUIRE(text.data, ABSENT_INFORMATION);
    *out = env_copy_text(text);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetSourceFileName(jvmtiEnv *jvmti, jclass mirror, char **name) {
    REQUIRE_CAPABILITY(jvmti, can_get_source_file_name);
    Class *klass;
    TRY(newest_class(mirror, &klass));
    const Symbol *file = has_class_file(klass) ? class_source_file(klass) : NULL;
    return give_text(file ? (Bytes){(const uint8_t *)file->text, file->length} : (Bytes){0}, name);
}

jvmtiError jvmti_GetSourceDebugExtension(jvmtiEnv *jvmti, jclass mirror, char **extension) {
    REQUIRE_CAPABILITY(jvmti, can_get_source_debug_extension);
    Class *klass;
    TRY(newest_class(mirror, &klass));
    return give_text(has_class_file(klass) ? class_attribute(klass, "SourceDebugExtension") : (Bytes){0}, extension);
}

/* A function that gives an array, whose elements are an expression of `klass` and `i`. */
#define CLASS_LIST(name, Type, length, element)                                         \
    jvmtiError jvmti_##name(jvmtiEnv *jvmti, jclass mirror, jint *count, Type **list) { \
        Class *klass;                                                                   \
        TRY(prepared_class(mirror, &klass));                                            \
        REQUIRE(count &&list, NULL_POINTER);                                            \
        *count = has_class_file(klass) ? (length) : 0;                                  \
        *list = RESULT_ARRAY(Type, *count);                                             \
        for (jint i = 0; i < *count; i++) (*list)[i] = (Type)(element);                 \
        return JVMTI_ERROR_NONE;                                                        \
    }
CLASS_LIST(GetClassMethods, jmethodID, klass->file.method_count, &klass->methods[i])
CLASS_LIST(GetClassFields, jfieldID, klass->file.field_count, &klass->fields[i])
CLASS_LIST(GetImplementedInterfaces, jclass, klass->direct_interface_count,
           env_local(class_mirror(klass->interfaces[i])))

jvmtiError jvmti_GetClassVersionNumbers(jvmtiEnv *jvmti, jclass mirror, jint *minor, jint *major) {
    Class *klass;
    TRY(newest_class(mirror, &klass));
    REQUIRE(minor && major, NULL_POINTER);
    REQUIRE(has_class_file(klass), ABSENT_INFORMATION);
    *minor = klass->file.minor;
    *major = klass->file.major;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetConstantPool(jvmtiEnv *jvmti, jclass mirror, jint *count, jint *length, unsigned char **bytes) {
    enum { BYTES_BEFORE_POOL = 10, BYTES_FROM_POOL_TO_INTERFACES = 8 };
    REQUIRE_CAPABILITY(jvmti, can_get_constant_pool);
    Class *klass;
    TRY(newest_class(mirror, &klass));
    REQUIRE(count && length && bytes, NULL_POINTER);
    REQUIRE(has_class_file(klass), ABSENT_INFORMATION);
    *count = klass->file.constant_count;
    *length = (jint)klass->file.interfaces - BYTES_FROM_POOL_TO_INTERFACES - BYTES_BEFORE_POOL;
    *bytes = memcpy(RESULT_ARRAY(unsigned char, *length), klass->file.bytes + BYTES_BEFORE_POOL, *length);
    return JVMTI_ERROR_NONE;
}
