/* jni_functions.h: lists JNI's functions once. Each is defined as jni_NAME in the file of its topic, with the type of
 * its slot in the table. */
#pragma once

#include "vm/core/known.h"
#include "vm/jni/jni_env.h"

/* The name in functions, the C type, the descriptor letter and the member of Value. */
#define JNI_PRIMITIVES(X)        \
    X(Boolean, jboolean, 'Z', i) \
    X(Byte, jbyte, 'B', i)       \
    X(Char, jchar, 'C', i)       \
    X(Short, jshort, 'S', i)     \
    X(Int, jint, 'I', i)         \
    X(Long, jlong, 'J', j)       \
    X(Float, jfloat, 'F', f)     \
    X(Double, jdouble, 'D', d)

// clang-format off
#define JNI_PLAIN_FUNCTIONS(X)                                                                                     \
    X(GetVersion) X(GetJavaVM)                                                                                     \
    X(DefineClass) X(FindClass) X(GetSuperclass) X(IsAssignableFrom) X(GetModule)                                  \
    X(AllocObject) X(GetObjectClass) X(IsInstanceOf) X(MonitorEnter) X(MonitorExit)                                \
    X(GetMethodID) X(GetStaticMethodID) X(GetFieldID) X(GetStaticFieldID) X(RegisterNatives) X(UnregisterNatives)  \
    X(FromReflectedMethod) X(FromReflectedField) X(ToReflectedMethod) X(ToReflectedField)                          \
    X(Throw) X(ThrowNew) X(ExceptionOccurred) X(ExceptionCheck) X(ExceptionDescribe) X(ExceptionClear)             \
    X(FatalError)                                                                                                  \
    X(PushLocalFrame) X(PopLocalFrame) X(EnsureLocalCapacity) X(NewLocalRef) X(DeleteLocalRef) X(NewGlobalRef)     \
    X(DeleteGlobalRef) X(NewWeakGlobalRef) X(DeleteWeakGlobalRef) X(IsSameObject) X(GetObjectRefType)              \
    X(NewObject) X(NewObjectV) X(NewObjectA)                                                                       \
    X(NewString) X(GetStringLength) X(GetStringChars) X(ReleaseStringChars) X(GetStringRegion)                     \
    X(NewStringUTF) X(GetStringUTFLength) X(GetStringUTFChars) X(ReleaseStringUTFChars) X(GetStringUTFRegion)      \
    X(GetStringCritical) X(ReleaseStringCritical)                                                                  \
    X(GetArrayLength) X(NewObjectArray) X(GetObjectArrayElement) X(SetObjectArrayElement)                          \
    X(GetPrimitiveArrayCritical) X(ReleasePrimitiveArrayCritical)                                                  \
    X(NewDirectByteBuffer) X(GetDirectBufferAddress) X(GetDirectBufferCapacity)

#define JNI_CALL_FUNCTIONS(X, Type)                                                                                \
    X(Call##Type##Method) X(Call##Type##MethodV) X(Call##Type##MethodA)                                            \
    X(CallNonvirtual##Type##Method) X(CallNonvirtual##Type##MethodV) X(CallNonvirtual##Type##MethodA)              \
    X(CallStatic##Type##Method) X(CallStatic##Type##MethodV) X(CallStatic##Type##MethodA)

#define JNI_VALUE_FUNCTIONS(X, Type)                                                                               \
    JNI_CALL_FUNCTIONS(X, Type)                                                                                    \
    X(Get##Type##Field) X(Set##Type##Field) X(GetStatic##Type##Field) X(SetStatic##Type##Field)

#define JNI_PRIMITIVE_FUNCTIONS(X, Type)                                                                           \
    JNI_VALUE_FUNCTIONS(X, Type)                                                                                   \
    X(New##Type##Array) X(Get##Type##ArrayElements) X(Release##Type##ArrayElements)                                \
    X(Get##Type##ArrayRegion) X(Set##Type##ArrayRegion)

#define JNI_FUNCTIONS(X)                                                                                           \
    JNI_PLAIN_FUNCTIONS(X) JNI_CALL_FUNCTIONS(X, Void) JNI_VALUE_FUNCTIONS(X, Object)                              \
    JNI_PRIMITIVE_FUNCTIONS(X, Boolean) JNI_PRIMITIVE_FUNCTIONS(X, Byte) JNI_PRIMITIVE_FUNCTIONS(X, Char)          \
    JNI_PRIMITIVE_FUNCTIONS(X, Short) JNI_PRIMITIVE_FUNCTIONS(X, Int) JNI_PRIMITIVE_FUNCTIONS(X, Long)             \
    JNI_PRIMITIVE_FUNCTIONS(X, Float) JNI_PRIMITIVE_FUNCTIONS(X, Double)
// clang-format on

#define AS_DECLARATION(name) __typeof__(*jni_functions.name) jni_##name;
JNI_FUNCTIONS(AS_DECLARATION)
#undef AS_DECLARATION

static inline Class *jni_class_of(jclass mirror) { return mirror_class(handle_get(mirror)); }

/* A new local reference. Unlike handle_new, it uses the slots of deleted ones again. */
jobject jni_local(JNIEnv *env, Object *object);
