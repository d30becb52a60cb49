/* system.c: the VM's properties, search paths and JNI table, as agents may read and change them. */
#include "vm/core/options.h"
#include "vm/exec/call.h"
#include "vm/jvmti/events.h"
#include "vm/loader/loader.h"
#include "vm/loader/member_lookup.h"
#include "vm/memory/java_string.h"

#include <string.h>
#include <unistd.h>

jvmtiError jvmti_GetSystemProperties(jvmtiEnv *jvmti, jint *count, char ***keys) {
    REQUIRE_ONLOAD_OR_LIVE();
    REQUIRE(count && keys, NULL_POINTER);
    *keys = RESULT_ARRAY(char *, options.properties.count);
    *count = 0;
    FOR_EACH (property, options.properties) {
        bool is_overridden = options_property(property->key) != property->value;
        if (!is_overridden) (*keys)[(*count)++] = checked_strdup(property->key);
    }
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetSystemProperty(jvmtiEnv *jvmti, const char *key, char **value) {
    REQUIRE_ONLOAD_OR_LIVE();
    REQUIRE(key && value, NULL_POINTER);
    REQUIRE(options_property(key), NOT_AVAILABLE);
    *value = checked_strdup(options_property(key));
    return JVMTI_ERROR_NONE;
}

/* A NULL value only asks whether it may be set. */
jvmtiError jvmti_SetSystemProperty(jvmtiEnv *jvmti, const char *key, const char *value) {
    REQUIRE(env_phase == JVMTI_PHASE_ONLOAD, WRONG_PHASE);
    REQUIRE(key, NULL_POINTER);
    REQUIRE(options_property(key), NOT_AVAILABLE);
    if (value) options_set_property(key, value);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetAvailableProcessors(jvmtiEnv *jvmti, jint *count) {
    REQUIRE(count, NULL_POINTER);
    *count = options_processor_count();
    return JVMTI_ERROR_NONE;
}

static jvmtiError check_segment(const char *segment) {
    REQUIRE_ONLOAD_OR_LIVE();
    REQUIRE(segment, NULL_POINTER);
    REQUIRE(env_phase == JVMTI_PHASE_ONLOAD || access(segment, R_OK) == 0, ILLEGAL_ARGUMENT);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_AddToBootstrapClassLoaderSearch(jvmtiEnv *jvmti, const char *segment) {
    TRY(check_segment(segment));
    VEC_PUSH(options.boot_class_path, checked_strdup(segment));
    if (env_phase != JVMTI_PHASE_ONLOAD) return JVMTI_ERROR_NONE;
    /* The class library finds resources by this. */
    static const char key[] = "jdk.boot.class.path.append";
    AUTO_FREE char *path =
        checked_format("%s%s%s", options_property(key) ?: "", options_property(key) ? ":" : "", segment);
    options_set_property(key, path);
    return JVMTI_ERROR_NONE;
}

static jvmtiError append_to_system_loader(Thread *t, const char *segment) {
    CALLBACK_SCOPE(t, false);
    Object *path = string_from_text(t, segment);
    REQUIRE(path, OUT_OF_MEMORY);
    Object *loader = *loader_system()->object;
    Method *append = lookup_method(object_class(loader), SYMBOL("appendToClassPathForInstrumentation"),
                                   SYMBOL("(Ljava/lang/String;)V"));
    REQUIRE(append, CLASS_LOADER_UNSUPPORTED);
    return env_call(append, ARGUMENTS(REF_VALUE(loader), REF_VALUE(path)), NULL);
}

jvmtiError jvmti_AddToSystemClassLoaderSearch(jvmtiEnv *jvmti, const char *segment) {
    TRY(check_segment(segment));
    if (env_phase == JVMTI_PHASE_LIVE) return append_to_system_loader(current_thread, segment);
    AUTO_FREE char *path = checked_format("%s:%s", options_property("java.class.path"), segment);
    options_set_property("java.class.path", path);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetJNIFunctionTable(jvmtiEnv *jvmti, jniNativeInterface **table) {
    REQUIRE_STARTED();
    REQUIRE(table, NULL_POINTER);
    *table = memcpy(RESULT_ARRAY(jniNativeInterface, 1), current_thread->jni, sizeof **table);
    return JVMTI_ERROR_NONE;
}

/* A new thread takes its table from the one that starts it. */
jvmtiError jvmti_SetJNIFunctionTable(jvmtiEnv *jvmti, const jniNativeInterface *table) {
    REQUIRE_STARTED();
    REQUIRE(table, NULL_POINTER);
    static jniNativeInterface replacement;
    replacement = *table;
    FOR_EACH_THREAD (t) t->jni = &replacement;
    return JVMTI_ERROR_NONE;
}
