/* jvm_flags.c: reads the JVM's argument list. The memory pool beans know the limits too, but loading them takes tens
 * of milliseconds and initialises much of the class library before the program can. */
#include "faults/jvm_flags.h"

#include <ctype.h>
#include <string.h>

#include "faults/jvm.h"

static jobject call_getter(JNIEnv *jni, jobject receiver, const char *name, const char *signature) {
    jmethodID getter = receiver ? jvm_method(jni, (*jni)->GetObjectClass(jni, receiver), name, signature) : NULL;
    jobject result = getter ? (*jni)->CallObjectMethod(jni, receiver, getter) : NULL;
    return jvm_threw(jni) ? NULL : result;
}

static jobject call_static_getter(JNIEnv *jni, jclass owner, const char *name, const char *signature) {
    jmethodID getter = jvm_static_method(jni, owner, name, signature);
    jobject result = getter ? (*jni)->CallStaticObjectMethod(jni, owner, getter) : NULL;
    return jvm_threw(jni) ? NULL : result;
}

static jobjectArray arguments_on_java_8(JNIEnv *jni) {
    jobject bean = call_static_getter(jni, jvm_class(jni, "java/lang/management/ManagementFactory"), "getRuntimeMXBean",
                                      "()Ljava/lang/management/RuntimeMXBean;");
    jobject list = call_getter(jni, bean, "getInputArguments", "()Ljava/util/List;");
    return call_getter(jni, list, "toArray", "()[Ljava/lang/Object;");
}

static jobjectArray arguments(JNIEnv *jni) {
    jclass vm = jvm_class(jni, "jdk/internal/misc/VM");
    return vm ? call_static_getter(jni, vm, "getRuntimeArguments", "()[Ljava/lang/String;") : arguments_on_java_8(jni);
}

static jlong parse_size(const char *text) {
    static const char units[] = "kmgt";
    char *suffix;
    jlong number = strtoll(text, &suffix, 10);
    const char *unit = *suffix ? strchr(units, tolower((unsigned char)*suffix)) : NULL;
    return unit ? number << 10 * (unit - units + 1) : number;
}

static void note_flag(JvmFlags *flags, const char *flag) {
    static const char metaspace[] = "-XX:MaxMetaspaceSize=";
    if (strncmp(flag, metaspace, strlen(metaspace)) == 0) flags->metaspace_limit = parse_size(flag + strlen(metaspace));
    if (strncmp(flag, "-XX:", 4) == 0 && flag[4] != '-' && strstr(flag, "OnOutOfMemoryError"))
        flags->has_error_hook = true;
}

JvmFlags jvm_flags_read(JNIEnv *jni) {
    JvmFlags flags = {.metaspace_limit = -1};
    jobjectArray list = arguments(jni);
    jsize count = list ? (*jni)->GetArrayLength(jni, list) : 0;
    for (jsize i = 0; i < count; i++) {
        jstring argument = (*jni)->GetObjectArrayElement(jni, list, i);
        AUTO_FREE char *flag = jvm_string(jni, argument);
        if (flag) note_flag(&flags, flag);
        (*jni)->DeleteLocalRef(jni, argument);
    }
    return flags;
}
