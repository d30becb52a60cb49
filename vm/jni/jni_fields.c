/* jni_fields.c: reading and writing fields. A static one lives in the mirror of the class that declares it. */
#include "vm/jni/jni_functions.h"

static uint32_t offset_of(jfieldID field) { return ((const Field *)field)->offset; }
static Object *statics_of(jfieldID field) { return class_mirror(((const Field *)field)->owner); }

/* A boolean keeps only its lowest bit, as putfield does. */
#define NARROWED(letter, value) ((letter) == 'Z' ? (jboolean)(value)&1 : (value))

#define AS_ACCESSORS(Type, jtype, letter, member)                                              \
    jtype jni_Get##Type##Field(JNIEnv *env, jobject object, jfieldID field) {                  \
        return FIELD(jtype, handle_get(object), offset_of(field));                             \
    }                                                                                          \
    void jni_Set##Type##Field(JNIEnv *env, jobject object, jfieldID field, jtype value) {      \
        FIELD(jtype, handle_get(object), offset_of(field)) = NARROWED(letter, value);          \
    }                                                                                          \
    jtype jni_GetStatic##Type##Field(JNIEnv *env, jclass mirror, jfieldID field) {             \
        return FIELD(jtype, statics_of(field), offset_of(field));                              \
    }                                                                                          \
    void jni_SetStatic##Type##Field(JNIEnv *env, jclass mirror, jfieldID field, jtype value) { \
        FIELD(jtype, statics_of(field), offset_of(field)) = NARROWED(letter, value);           \
    }
JNI_PRIMITIVES(AS_ACCESSORS)

jobject jni_GetObjectField(JNIEnv *env, jobject object, jfieldID field) {
    return jni_local(env, object_get_ref(handle_get(object), offset_of(field)));
}

void jni_SetObjectField(JNIEnv *env, jobject object, jfieldID field, jobject value) {
    object_set_ref(handle_get(object), offset_of(field), handle_get(value));
}

jobject jni_GetStaticObjectField(JNIEnv *env, jclass mirror, jfieldID field) {
    return jni_local(env, object_get_ref(statics_of(field), offset_of(field)));
}

void jni_SetStaticObjectField(JNIEnv *env, jclass mirror, jfieldID field, jobject value) {
    object_set_ref(statics_of(field), offset_of(field), handle_get(value));
}
