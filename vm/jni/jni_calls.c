/* jni_calls.c: calling methods and constructors, with arguments in each of JNI's three forms. */
#include "vm/classfile/descriptor.h"
#include "vm/core/exception.h"
#include "vm/exec/call.h"
#include "vm/jni/jni_functions.h"
#include "vm/jni/set_aside.h"
#include "vm/loader/class_init.h"

typedef enum { CALL_VIRTUAL, CALL_NONVIRTUAL, CALL_STATIC } CallKind;

static Value value_of(char type, jvalue argument) {
    switch (type) {
    case 'Z': return INT_VALUE(argument.z != 0);
    case 'B': return INT_VALUE(argument.b);
    case 'C': return INT_VALUE(argument.c);
    case 'S': return INT_VALUE(argument.s);
    case 'I':
    case 'F': return INT_VALUE(argument.i);
    case 'L': return HANDLE_VALUE(argument.l);
    default: return LONG_VALUE(argument.j);
    }
}

static jvalue next_argument(char type, va_list list) {
    switch (type) {
    case 'L': return (jvalue){.l = va_arg(list, jobject)};
    case 'J': return (jvalue){.j = va_arg(list, jlong)};
    case 'D': return (jvalue){.d = va_arg(list, double)};
    case 'F': return (jvalue){.f = (float)va_arg(list, double)};
    default: return (jvalue){.i = va_arg(list, jint)}; /* little-endian, so the narrower members overlay it */
    }
}

static bool prepare(Thread *t, CallKind kind, jobject receiver, const Method *method) {
    if (kind == CALL_STATIC) return class_initialize(t, method->owner);
    return handle_get(receiver) || exception_throw_plain(t, EXC_NullPointerException);
}

/* Zero if it throws. */
static Value call_with_array(JNIEnv *env, CallKind kind, jobject receiver, jmethodID id, const jvalue *arguments) {
    Thread *t = thread_of_env(env);
    Method *method = (Method *)id;
    SET_EXCEPTION_ASIDE(t);
    if (!prepare(t, kind, receiver, method)) return (Value){0};
    Value values[method->argument_count + 1], *next = values, result = {0};
    if (!method_is_static(method)) *next++ = HANDLE_VALUE(receiver);
    for (const char *p = method->descriptor->text + 1; *p != ')'; p = descriptor_skip(p))
        *next++ = value_of(descriptor_type(p), *arguments++);
    bool selects = kind == CALL_VIRTUAL && !method_is_constructor(method);
    return (selects ? call_virtual : call_method)(t, method, values, &result) ? result : (Value){0};
}

static Value call_with_list(JNIEnv *env, CallKind kind, jobject receiver, jmethodID id, va_list list) {
    const Method *method = (const Method *)id;
    jvalue arguments[method->argument_count + 1], *next = arguments;
    va_list rest;
    va_copy(rest, list);
    for (const char *p = method->descriptor->text + 1; *p != ')'; p = descriptor_skip(p))
        *next++ = next_argument(descriptor_type(p), rest);
    va_end(rest);
    return call_with_array(env, kind, receiver, id, arguments);
}

/* `finish` is the statement that returns `result`; the parameters that follow it come before the method's id. */
#define CALL_IN_THREE_FORMS(name, jtype, kind, receiver, finish, ...)                      \
    jtype jni_##name(JNIEnv *env, __VA_ARGS__, jmethodID method, ...) {                    \
        va_list list;                                                                      \
        va_start(list, method);                                                            \
        Value result = call_with_list(env, kind, receiver, method, list);                  \
        va_end(list);                                                                      \
        finish;                                                                            \
    }                                                                                      \
    jtype jni_##name##V(JNIEnv *env, __VA_ARGS__, jmethodID method, va_list list) {        \
        Value result = call_with_list(env, kind, receiver, method, list);                  \
        finish;                                                                            \
    }                                                                                      \
    jtype jni_##name##A(JNIEnv *env, __VA_ARGS__, jmethodID method, const jvalue *array) { \
        Value result = call_with_array(env, kind, receiver, method, array);                \
        finish;                                                                            \
    }

#define CALLS(Type, jtype, finish)                                                                            \
    CALL_IN_THREE_FORMS(Call##Type##Method, jtype, CALL_VIRTUAL, object, finish, jobject object)              \
    CALL_IN_THREE_FORMS(CallNonvirtual##Type##Method, jtype, CALL_NONVIRTUAL, object, finish, jobject object, \
                        jclass mirror)                                                                        \
    CALL_IN_THREE_FORMS(CallStatic##Type##Method, jtype, CALL_STATIC, NULL, finish, jclass mirror)

/* Libraries do call a void or primitive method as if it gave an object. */
static jobject reference_result(JNIEnv *env, jmethodID method, Value result) {
    return ((const Method *)method)->result_type == 'L' ? jni_local(env, result.l) : NULL;
}

#define AS_CALLS(Type, jtype, letter, member) CALLS(Type, jtype, return (jtype)result.member)
JNI_PRIMITIVES(AS_CALLS)
CALLS(Object, jobject, return reference_result(env, method, result))
CALLS(Void, void, (void)result)

/* What was pending before the constructor ran stays so, and does not mean that it failed. */
#define CONSTRUCT(call, arguments)                                          \
    SET_EXCEPTION_ASIDE(thread_of_env(env));                                \
    jobject object = jni_AllocObject(env, mirror);                          \
    if (object) call(env, CALL_NONVIRTUAL, object, constructor, arguments); \
    return constructed(env, object)

static jobject constructed(JNIEnv *env, jobject object) {
    if (!jni_ExceptionCheck(env)) return object;
    jni_DeleteLocalRef(env, object);
    return NULL;
}

jobject jni_NewObjectA(JNIEnv *env, jclass mirror, jmethodID constructor, const jvalue *arguments) {
    CONSTRUCT(call_with_array, arguments);
}

jobject jni_NewObjectV(JNIEnv *env, jclass mirror, jmethodID constructor, va_list list) {
    CONSTRUCT(call_with_list, list);
}

jobject jni_NewObject(JNIEnv *env, jclass mirror, jmethodID constructor, ...) {
    va_list list;
    va_start(list, constructor);
    jobject object = jni_NewObjectV(env, mirror, constructor, list);
    va_end(list);
    return object;
}
