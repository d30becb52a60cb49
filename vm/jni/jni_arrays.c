/* jni_arrays.c: arrays. Only a critical region sees the real elements, which stay put because no other thread runs
 * until it ends. */
#include "vm/core/exception.h"
#include "vm/jni/jni_functions.h"
#include "vm/jni/set_aside.h"
#include "vm/loader/array_class.h"
#include "vm/memory/heap.h"

#include <stdlib.h>
#include <string.h>

jsize jni_GetArrayLength(JNIEnv *env, jarray array) { return handle_get(array)->length; }

static jarray new_array(JNIEnv *env, Class *component, jsize length) {
    Thread *t = thread_of_env(env);
    SET_EXCEPTION_ASIDE(t);
    Class *array_class = array_class_of(t, component);
    return array_class ? jni_local(env, array_new(t, array_class, length)) : NULL;
}

jobjectArray jni_NewObjectArray(JNIEnv *env, jsize length, jclass component, jobject initial) {
    jarray array = new_array(env, jni_class_of(component), length);
    if (array && initial)
        for (jsize i = 0; i < length; i++) array_set_ref(handle_get(array), i, handle_get(initial));
    return array;
}

static bool require_index(JNIEnv *env, jarray array, jsize index) {
    jsize length = jni_GetArrayLength(env, array);
    return (index >= 0 && index < length) || exception_throw(thread_of_env(env), EXC_ArrayIndexOutOfBoundsException,
                                                             "Index %d out of bounds for length %d", index, length);
}

jobject jni_GetObjectArrayElement(JNIEnv *env, jobjectArray array, jsize index) {
    return require_index(env, array, index) ? jni_local(env, array_get_ref(handle_get(array), index)) : NULL;
}

static void throw_type_mismatch(Thread *t, const Class *value_class, Class *array_class, jsize index) {
    AUTO_FREE char *value = class_external_name(value_class);
    AUTO_FREE char *array = class_source_name(array_class);
    int element_length = (int)strcspn(array, "[");
    exception_throw(t, EXC_ArrayStoreException, "type mismatch: can not store %s to %.*s[%d]%s", value, element_length,
                    array, index, array + element_length + strlen("[]"));
}

void jni_SetObjectArrayElement(JNIEnv *env, jobjectArray array, jsize index, jobject element) {
    if (!require_index(env, array, index)) return;
    Class *array_class = object_class(handle_get(array));
    Object *value = handle_get(element);
    if (!value || object_is_instance(value, array_class->component))
        array_set_ref(handle_get(array), index, value);
    else
        throw_type_mismatch(thread_of_env(env), object_class(value), array_class, index);
}

static char *element_at(jarray array, jsize index) {
    return ARRAY_DATA(char, handle_get(array)) + ((size_t)index << object_class(handle_get(array))->element_shift);
}

static size_t element_bytes(jarray array, jsize count) {
    return (size_t)(element_at(array, count) - element_at(array, 0));
}

static void *copy_elements(jarray array, jboolean *is_copy) {
    size_t bytes = element_bytes(array, handle_get(array)->length);
    void *copy = malloc(MAX(bytes, 1));
    if (is_copy) *is_copy = bytes != 0;
    return copy ? memcpy(copy, element_at(array, 0), bytes) : NULL;
}

static void release_elements(jarray array, void *copy, jint mode) {
    if (mode != JNI_ABORT) memcpy(element_at(array, 0), copy, element_bytes(array, handle_get(array)->length));
    if (mode != JNI_COMMIT) free(copy);
}

/* False for an empty region too, whose buffer may be NULL. */
static bool has_region(JNIEnv *env, jarray array, jsize start, jsize count) {
    Thread *t = thread_of_env(env);
    jsize length = jni_GetArrayLength(env, array);
    if (count < 0) return exception_throw(t, EXC_ArrayIndexOutOfBoundsException, "Length %d is negative", count);
    if (start >= 0 && start <= length - count) return count > 0;
    return exception_throw(t, EXC_ArrayIndexOutOfBoundsException, "Array region %d..%lld out of bounds for length %d",
                           start, (long long)start + count, length);
}

#define AS_ARRAY_FUNCTIONS(Type, jtype, letter, member)                                                         \
    jarray jni_New##Type##Array(JNIEnv *env, jsize length) {                                                    \
        return new_array(env, known.primitives[letter], length);                                                \
    }                                                                                                           \
    jtype *jni_Get##Type##ArrayElements(JNIEnv *env, jarray array, jboolean *is_copy) {                         \
        return copy_elements(array, is_copy);                                                                   \
    }                                                                                                           \
    void jni_Release##Type##ArrayElements(JNIEnv *env, jarray array, jtype *copy, jint mode) {                  \
        release_elements(array, copy, mode);                                                                    \
    }                                                                                                           \
    void jni_Get##Type##ArrayRegion(JNIEnv *env, jarray array, jsize start, jsize count, jtype *out) {          \
        if (has_region(env, array, start, count)) memcpy(out, element_at(array, start), count * sizeof(jtype)); \
    }                                                                                                           \
    void jni_Set##Type##ArrayRegion(JNIEnv *env, jarray array, jsize start, jsize count, const jtype *in) {     \
        if (has_region(env, array, start, count)) memcpy(element_at(array, start), in, count * sizeof(jtype));  \
    }
JNI_PRIMITIVES(AS_ARRAY_FUNCTIONS)

void *jni_GetPrimitiveArrayCritical(JNIEnv *env, jarray array, jboolean *is_copy) {
    thread_of_env(env)->critical_depth++;
    if (is_copy) *is_copy = JNI_FALSE;
    return element_at(array, 0);
}

void jni_ReleasePrimitiveArrayCritical(JNIEnv *env, jarray array, void *elements, jint mode) {
    Thread *t = thread_of_env(env);
    if (t->critical_depth) t->critical_depth--;
}
