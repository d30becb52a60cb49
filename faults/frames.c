/* frames.c: walks and names the frames of the current thread. */
#include "faults/frames.h"

#include <stdint.h>
#include <string.h>

#include "faults/checked.h"
#include "faults/jvm.h"

enum { DESCRIBED_FRAMES = 64, RECENT_METHODS = 251 };

/* Classes of the JDK's that are not in the boot loader are in one of these. */
static const char *const jdk_loaders[] = {
    "jdk.internal.loader.ClassLoaders$PlatformClassLoader",
    "jdk.internal.reflect.DelegatingClassLoader",
    "sun.misc.Launcher$ExtClassLoader",
    "sun.reflect.DelegatingClassLoader",
};

static bool is_jdk_loader(JNIEnv *jni, jobject loader) {
    jclass class = (*jni)->GetObjectClass(jni, loader);
    AUTO_FREE char *name = jvm_class_name(class);
    (*jni)->DeleteLocalRef(jni, class);
    for (size_t i = 0; name && i < sizeof jdk_loaders / sizeof *jdk_loaders; i++)
        if (strcmp(name, jdk_loaders[i]) == 0) return true;
    return false;
}

/* Those of Spillway's classes that ever run are in the boot loader. */
bool frames_is_program_class(JNIEnv *jni, jclass class) {
    jobject loader = NULL;
    (*jvmti)->GetClassLoader(jvmti, class, &loader);
    if (!loader) return false;
    bool from_jdk = is_jdk_loader(jni, loader);
    (*jni)->DeleteLocalRef(jni, loader);
    return !from_jdk;
}

bool frames_is_program_method(JNIEnv *jni, jmethodID method) {
    jclass class = NULL;
    if ((*jvmti)->GetMethodDeclaringClass(jvmti, method, &class) != JVMTI_ERROR_NONE) return false;
    bool from_program = frames_is_program_class(jni, class);
    (*jni)->DeleteLocalRef(jni, class);
    return from_program;
}

jint frames_depth(void) {
    jint depth = 0;
    (*jvmti)->GetFrameCount(jvmti, NULL, &depth);
    return depth;
}

static jvmtiFrameInfo *innermost_frames(jint most, jint *count) {
    jvmtiFrameInfo *frames = checked(calloc(most + 1, sizeof *frames));
    if ((*jvmti)->GetStackTrace(jvmti, NULL, 0, most, frames, count) != JVMTI_ERROR_NONE) *count = 0;
    return frames;
}

typedef bool MethodTest(JNIEnv *jni, jmethodID method, const char *argument);

/* An overflowed stack repeats a few methods thousands of times, so those tested lately are passed over. */
static bool any_method(JNIEnv *jni, jint most, MethodTest *test, const char *argument) {
    jint count;
    AUTO_FREE jvmtiFrameInfo *frames = innermost_frames(most, &count);
    jmethodID recent[RECENT_METHODS] = {0};
    for (jint i = 0; i < count; i++) {
        jmethodID *slot = &recent[(uintptr_t)frames[i].method % RECENT_METHODS];
        if (*slot == frames[i].method) continue;
        *slot = frames[i].method;
        if (test(jni, *slot, argument)) return true;
    }
    return false;
}

static bool is_program(JNIEnv *jni, jmethodID method, const char *unused) {
    return frames_is_program_method(jni, method);
}

static bool is_named(JNIEnv *jni, jmethodID method, const char *wanted) {
    AUTO_FREE char *name = jvm_method_name(jni, method);
    return name && wanted && strcmp(name, wanted) == 0;
}

bool frames_include_program(JNIEnv *jni) {
    return any_method(jni, DESCRIBED_FRAMES, is_program, NULL) || any_method(jni, frames_depth(), is_program, NULL);
}

json_t *frames_find(JNIEnv *jni, const json_t *names) {
    json_t *found = json_array();
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        json_array_append_new(found, json_boolean(any_method(jni, frames_depth(), is_named, name)));
    }
    return found;
}

/* The line of the last entry that starts at or before the location; 0 if there is none. */
static jint line_number(const jvmtiFrameInfo *frame) {
    jint count = 0;
    AUTO_DEALLOCATE jvmtiLineNumberEntry *table = NULL;
    (*jvmti)->GetLineNumberTable(jvmti, frame->method, &count, &table);
    jvmtiLineNumberEntry best = {0};
    for (jint i = 0; i < count; i++)
        if (table[i].start_location <= frame->location && table[i].start_location >= best.start_location)
            best = table[i];
    return best.line_number;
}

static json_t *format_frame(JNIEnv *jni, const jvmtiFrameInfo *frame, const char *name) {
    if (frame->location < 0) return json_sprintf("%s(Native Method)", name);
    jclass class = NULL;
    (*jvmti)->GetMethodDeclaringClass(jvmti, frame->method, &class);
    AUTO_FREE char *file = jvm_source_file(class);
    (*jni)->DeleteLocalRef(jni, class);
    if (!file) return json_sprintf("%s(Unknown Source)", name);
    jint line = line_number(frame);
    return line ? json_sprintf("%s(%s:%d)", name, file, line) : json_sprintf("%s(%s)", name, file);
}

/* Java's own traces leave out the glue of lambdas and method handles, whose names differ from run to run. */
static bool is_glue(const char *name) {
    return strstr(name, "$$Lambda") || strstr(name, "java.lang.invoke.LambdaForm$");
}

json_t *frames_describe(JNIEnv *jni, json_t *fields) {
    jint count;
    AUTO_FREE jvmtiFrameInfo *frames = innermost_frames(DESCRIBED_FRAMES, &count);
    json_t *lines = json_array();
    for (jint i = 0; i < count; i++) {
        AUTO_FREE char *name = jvm_method_name(jni, frames[i].method);
        if (name && !is_glue(name)) json_array_append_new(lines, format_frame(jni, &frames[i], name));
    }
    AUTO_FREE char *thread = jvm_thread_name(jni);
    json_object_update_new(fields, json_pack("{ss? so}", "thread", thread, "frames", lines));
    return fields;
}
