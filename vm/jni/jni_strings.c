/* jni_strings.c: strings. Their characters are always copied, since most are not stored as UTF-16. */
#include "vm/base/utf.h"
#include "vm/core/exception.h"
#include "vm/jni/jni_functions.h"
#include "vm/jni/set_aside.h"
#include "vm/memory/java_string.h"

#include <stdlib.h>

jstring jni_NewString(JNIEnv *env, const jchar *units, jsize length) {
    Thread *t = thread_of_env(env);
    SET_EXCEPTION_ASIDE(t);
    return jni_local(env, string_from_utf16(t, units, length));
}

jstring jni_NewStringUTF(JNIEnv *env, const char *text) {
    Thread *t = thread_of_env(env);
    SET_EXCEPTION_ASIDE(t);
    return text ? jni_local(env, string_from_text(t, text)) : NULL;
}

/* A debugger may look at a string whose constructor has yet to run. */
jsize jni_GetStringLength(JNIEnv *env, jstring string) {
    return string_value(handle_get(string)) ? string_length(handle_get(string)) : 0;
}

jsize jni_GetStringUTFLength(JNIEnv *env, jstring string) {
    size_t bytes = jni_GetStringLength(env, string) ? string_text_length(handle_get(string)) : 0;
    return (jsize)MIN(bytes, INT32_MAX);
}

static bool require_range(JNIEnv *env, jstring string, jsize start, jsize length) {
    return (start >= 0 && length >= 0 && start <= jni_GetStringLength(env, string) - length) ||
           exception_throw_plain(thread_of_env(env), EXC_StringIndexOutOfBoundsException);
}

void jni_GetStringRegion(JNIEnv *env, jstring string, jsize start, jsize length, jchar *out) {
    if (!require_range(env, string, start, length)) return;
    const Object *object = handle_get(string);
    for (jsize i = 0; i < length; i++) out[i] = string_char_at(object, start + i);
}

/* The specification promises no NUL at the end, but the JDK's own natives count on HotSpot's. */
void jni_GetStringUTFRegion(JNIEnv *env, jstring string, jsize start, jsize length, char *out) {
    if (!require_range(env, string, start, length) || !out) return;
    const Object *object = handle_get(string);
    for (jsize i = 0; i < length; i++) out = utf_put(out, string_char_at(object, start + i));
    *out = '\0';
}

const jchar *jni_GetStringChars(JNIEnv *env, jstring string, jboolean *is_copy) {
    jsize length = jni_GetStringLength(env, string);
    jchar *units = calloc((size_t)length + 1, sizeof(jchar));
    if (units) jni_GetStringRegion(env, string, 0, length, units);
    if (is_copy) *is_copy = JNI_TRUE;
    return units;
}

void jni_ReleaseStringChars(JNIEnv *env, jstring string, const jchar *units) { free((void *)units); }

const char *jni_GetStringUTFChars(JNIEnv *env, jstring string, jboolean *is_copy) {
    if (is_copy) *is_copy = JNI_TRUE;
    if (!handle_get(string)) return NULL;
    return jni_GetStringLength(env, string) ? string_to_text(handle_get(string)) : checked_strdup("");
}

void jni_ReleaseStringUTFChars(JNIEnv *env, jstring string, const char *text) { free((void *)text); }

const jchar *jni_GetStringCritical(JNIEnv *env, jstring string, jboolean *is_copy) {
    return jni_GetStringChars(env, string, is_copy);
}

void jni_ReleaseStringCritical(JNIEnv *env, jstring string, const jchar *units) {
    jni_ReleaseStringChars(env, string, units);
}
