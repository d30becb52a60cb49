/* jni_members.c: the ids of fields and methods, and binding native methods by hand. */
#include "vm/classfile/descriptor.h"
#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/core/revision.h"
#include "vm/jni/jni_functions.h"
#include "vm/jni/set_aside.h"
#include "vm/loader/class_init.h"
#include "vm/loader/member_lookup.h"

#include <string.h>

static Symbol *find_symbol(const char *text) { return symbol_find(text, strlen(text)); }

static Method *find_method(const Class *klass, const char *name_text, const char *descriptor_text) {
    Symbol *name = find_symbol(name_text), *descriptor = find_symbol(descriptor_text);
    if (!name || !descriptor || class_is_primitive(klass)) return NULL;
    bool is_inherited = name_text[0] != '<';
    return is_inherited ? lookup_method(klass, name, descriptor) : class_declared_method(klass, name, descriptor);
}

static jmethodID method_id(Thread *t, jclass mirror, const char *name, const char *descriptor, bool is_static) {
    SET_EXCEPTION_ASIDE(t);
    Class *klass = jni_class_of(mirror);
    if (!class_initialize(t, klass)) return NULL;
    if (!name) name = "<init>";
    Method *method = find_method(klass, name, descriptor);
    if (method && method_is_static(method) == is_static) return (jmethodID)method;
    /* HotSpot says more when it has met the name and the descriptor somewhere. */
    if (find_symbol(name) && find_symbol(descriptor))
        exception_throw(t, EXC_NoSuchMethodError, "%sL%s;.%s%s", is_static ? "static " : "", klass->name->text, name,
                        descriptor);
    else
        exception_throw(t, EXC_NoSuchMethodError, "%s", name);
    return NULL;
}

jmethodID jni_GetMethodID(JNIEnv *env, jclass mirror, const char *name, const char *descriptor) {
    return method_id(thread_of_env(env), mirror, name, descriptor, false);
}

jmethodID jni_GetStaticMethodID(JNIEnv *env, jclass mirror, const char *name, const char *descriptor) {
    return method_id(thread_of_env(env), mirror, name, descriptor, true);
}

/* Unlike resolution, this passes over a field of the other kind that hides the one asked for. */
static Field *find_field(const Class *klass, const char *name_text, const char *descriptor_text, bool is_static) {
    Symbol *name = find_symbol(name_text), *descriptor = find_symbol(descriptor_text);
    if (!name || !descriptor) return NULL;
    for (; klass; klass = klass->super) {
        Field *field = lookup_field(klass, name, descriptor);
        if (!field || (bool)(field->access & ACC_STATIC) == is_static) return field;
    }
    return NULL;
}

static jfieldID field_id(Thread *t, jclass mirror, const char *name, const char *descriptor, bool is_static) {
    SET_EXCEPTION_ASIDE(t);
    Class *klass = jni_class_of(mirror);
    if (!class_initialize(t, klass)) return NULL;
    Field *field = find_field(klass, name, descriptor, is_static);
    if (field) return (jfieldID)field;
    AUTO_FREE char *owner = class_external_name(klass);
    if (is_static)
        exception_throw(t, EXC_NoSuchFieldError, "%s", name);
    else
        exception_throw(t, EXC_NoSuchFieldError, "%s.%s %s", owner, name, descriptor);
    return NULL;
}

jfieldID jni_GetFieldID(JNIEnv *env, jclass mirror, const char *name, const char *descriptor) {
    return field_id(thread_of_env(env), mirror, name, descriptor, false);
}

jfieldID jni_GetStaticFieldID(JNIEnv *env, jclass mirror, const char *name, const char *descriptor) {
    return field_id(thread_of_env(env), mirror, name, descriptor, true);
}

jmethodID jni_FromReflectedMethod(JNIEnv *env, jobject reflected) {
    Thread *t = thread_of_env(env);
    SET_EXCEPTION_ASIDE(t);
    Method *method = upcalls.reflect_method_of(handle_get(reflected));
    return class_initialize(t, method->owner) ? (jmethodID)method : NULL;
}

jfieldID jni_FromReflectedField(JNIEnv *env, jobject reflected) {
    Thread *t = thread_of_env(env);
    SET_EXCEPTION_ASIDE(t);
    Field *field = upcalls.reflect_field_of(handle_get(reflected));
    return class_initialize(t, field->owner) ? (jfieldID)field : NULL;
}

jobject jni_ToReflectedMethod(JNIEnv *env, jclass mirror, jmethodID id, jboolean is_static) {
    Thread *t = thread_of_env(env);
    SET_EXCEPTION_ASIDE(t);
    Method *method = (Method *)id;
    if (method_is_obsolete(method))
        method = class_declared_method(class_original(method->owner), method->name, method->descriptor);
    return jni_local(env, upcalls.reflect_new_method(t, method));
}

jobject jni_ToReflectedField(JNIEnv *env, jclass mirror, jfieldID field, jboolean is_static) {
    Thread *t = thread_of_env(env);
    SET_EXCEPTION_ASIDE(t);
    return jni_local(env, upcalls.reflect_new_field(t, (Field *)field));
}

/* Whether the text can be printed as a method descriptor without reading past its end. */
static bool is_method_descriptor(const char *text) {
    if (*text++ != '(') return false;
    for (bool is_result = false;; text++) {
        if (*text == ')' && !is_result) {
            is_result = true;
            text++;
        }
        text += strspn(text, "[");
        if (*text == 'L' ? !(text = strchr(text, ';')) : !*text || !type_primitive_name(*text)) return false;
        if (is_result) return !text[1];
    }
}

static bool register_native(Thread *t, const Class *klass, const JNINativeMethod *native) {
    Method *method = find_method(klass, native->name, native->signature);
    if (method && method->access & ACC_NATIVE) {
        method->native_function = native->fnPtr;
        return true;
    }
    SCOPED_SYMBOL name = symbol_of(native->name);
    SCOPED_SYMBOL descriptor = symbol_of(native->signature);
    bool is_printable = is_method_descriptor(native->signature);
    AUTO_FREE char *text = is_printable ? method_external_name(klass, name, descriptor) : checked_strdup(native->name);
    return exception_throw(t, EXC_NoSuchMethodError, "Method '%s' %s", text,
                           method ? "is not declared as native" : "name or signature does not match");
}

jint jni_RegisterNatives(JNIEnv *env, jclass mirror, const JNINativeMethod *natives, jint count) {
    for (jint i = 0; i < count; i++)
        if (!register_native(thread_of_env(env), jni_class_of(mirror), &natives[i])) return JNI_ERR;
    return JNI_OK;
}

jint jni_UnregisterNatives(JNIEnv *env, jclass mirror) {
    Class *klass = jni_class_of(mirror);
    for (Method *method = klass->methods; method < klass->methods + klass->file.method_count; method++)
        if (method->access & ACC_NATIVE) method->native_function = NULL;
    return JNI_OK;
}
