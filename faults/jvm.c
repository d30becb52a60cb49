/* jvm.c: see jvm.h. */
#include "faults/jvm.h"

#include <stdio.h>
#include <string.h>

#include "faults/checked.h"
#include "faults/mutf8.h"

jvmtiEnv *jvmti;
SpillwayWatchRequests jvm_watch_requests;
SpillwayGetRegionUsage jvm_region_usage;
SpillwayDumpHeap jvm_dump_heap;
SpillwayStopInDebugger jvm_stop_in_debugger;

static jrawMonitorID lock;

void jvm_deallocate(void *memory) {
    if (memory) (*jvmti)->Deallocate(jvmti, memory);
}

/* The descriptions of extensions are a few hundred bytes, read once, and are not given back. */
void *jvm_extension(const char *id) {
    static jint count;
    static jvmtiExtensionFunctionInfo *functions;
    if (!functions) (*jvmti)->GetExtensionFunctions(jvmti, &count, &functions);
    for (jint i = 0; i < count; i++)
        if (strcmp(functions[i].id, id) == 0) return (void *)functions[i].func;
    return NULL;
}

static void find_extension_functions(void) {
    jvm_watch_requests = jvm_extension(SPILLWAY_WATCH_REQUESTS);
    jvm_region_usage = jvm_extension(SPILLWAY_GET_REGION_USAGE);
    jvm_dump_heap = jvm_extension(SPILLWAY_DUMP_HEAP);
    jvm_stop_in_debugger = jvm_extension(SPILLWAY_STOP_IN_DEBUGGER);
}

void jvm_set_extension_callback(const char *id, jvmtiExtensionEvent callback) {
    jint count = 0;
    jvmtiExtensionEventInfo *events = NULL;
    (*jvmti)->GetExtensionEvents(jvmti, &count, &events);
    for (jint i = 0; i < count; i++)
        if (strcmp(events[i].id, id) == 0)
            (*jvmti)->SetExtensionEventCallback(jvmti, events[i].extension_event_index, callback);
}

bool jvm_connect(JavaVM *vm) {
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_2) != JNI_OK) return false;
    find_extension_functions();
    return (*jvmti)->CreateRawMonitor(jvmti, "spillway", &lock) == JVMTI_ERROR_NONE;
}

bool jvm_has_extensions(void) { return jvm_watch_requests && jvm_region_usage; }

void jvm_enable(jvmtiEvent event, bool enabled) {
    (*jvmti)->SetEventNotificationMode(jvmti, enabled ? JVMTI_ENABLE : JVMTI_DISABLE, event, NULL);
}

void jvm_lock(void) { (*jvmti)->RawMonitorEnter(jvmti, lock); }
void jvm_unlock(void) { (*jvmti)->RawMonitorExit(jvmti, lock); }
void jvm_wait(jlong milliseconds) { (*jvmti)->RawMonitorWait(jvmti, lock, milliseconds); }
void jvm_notify_all(void) { (*jvmti)->RawMonitorNotifyAll(jvmti, lock); }

bool jvm_threw(JNIEnv *jni) {
    if (!(*jni)->ExceptionCheck(jni)) return false;
    (*jni)->ExceptionClear(jni);
    return true;
}

jclass jvm_class(JNIEnv *jni, const char *name) {
    jclass class = (*jni)->FindClass(jni, name);
    return jvm_threw(jni) ? NULL : class;
}

jmethodID jvm_method(JNIEnv *jni, jclass owner, const char *name, const char *signature) {
    jmethodID method = owner ? (*jni)->GetMethodID(jni, owner, name, signature) : NULL;
    return jvm_threw(jni) ? NULL : method;
}

jmethodID jvm_static_method(JNIEnv *jni, jclass owner, const char *name, const char *signature) {
    jmethodID method = owner ? (*jni)->GetStaticMethodID(jni, owner, name, signature) : NULL;
    return jvm_threw(jni) ? NULL : method;
}

void jvm_visit_prepared_classes(JNIEnv *jni, void (*visit)(JNIEnv *jni, jclass class)) {
    jint count = 0;
    AUTO_DEALLOCATE jclass *classes = NULL;
    (*jvmti)->GetLoadedClasses(jvmti, &count, &classes);
    for (jint i = 0; i < count; i++) {
        jint status = 0;
        (*jvmti)->GetClassStatus(jvmti, classes[i], &status);
        if (status & JVMTI_CLASS_STATUS_PREPARED) visit(jni, classes[i]);
        (*jni)->DeleteLocalRef(jni, classes[i]);
    }
}

jobject jvm_keep(JNIEnv *jni, jobject local) {
    if (!local) return NULL;
    jobject global = (*jni)->NewGlobalRef(jni, local);
    (*jni)->DeleteLocalRef(jni, local);
    return global;
}

void jvm_refer_weakly(JNIEnv *jni, jweak *reference, jobject object) {
    if (*reference) (*jni)->DeleteWeakGlobalRef(jni, *reference);
    *reference = (*jni)->NewWeakGlobalRef(jni, object);
}

/* Trades JVMTI's text for our own. */
static char *adopt(char *text) {
    char *copy = text ? mutf8_to_utf8(text) : NULL;
    jvm_deallocate(text);
    return copy;
}

char *jvm_string(JNIEnv *jni, jstring string) {
    const char *text = string ? (*jni)->GetStringUTFChars(jni, string, NULL) : NULL;
    if (!text) return NULL;
    char *copy = mutf8_to_utf8(text);
    (*jni)->ReleaseStringUTFChars(jni, string, text);
    return copy;
}

char *jvm_class_name(jclass class) {
    char *signature = NULL;
    (*jvmti)->GetClassSignature(jvmti, class, &signature, NULL);
    char *name = adopt(signature);
    if (!name || name[0] != 'L') return name;
    char *out = name;
    for (const char *in = name + 1; *in != ';'; in++) *out++ = *in == '/' ? '.' : *in;
    *out = '\0';
    return name;
}

char *jvm_source_file(jclass class) {
    char *file = NULL;
    (*jvmti)->GetSourceFileName(jvmti, class, &file);
    return adopt(file);
}

char *jvm_method_name(JNIEnv *jni, jmethodID method) {
    jclass class = NULL;
    char *raw_name = NULL;
    if ((*jvmti)->GetMethodDeclaringClass(jvmti, method, &class) != JVMTI_ERROR_NONE) return NULL;
    (*jvmti)->GetMethodName(jvmti, method, &raw_name, NULL, NULL);
    AUTO_FREE char *class_name = jvm_class_name(class);
    AUTO_FREE char *name = adopt(raw_name);
    (*jni)->DeleteLocalRef(jni, class);
    return class_name && name ? checked_format("%s.%s", class_name, name) : NULL;
}

char *jvm_thread_name(JNIEnv *jni) { return jvm_name_of_thread(jni, NULL); }

char *jvm_name_of_thread(JNIEnv *jni, jthread thread) {
    jvmtiThreadInfo info;
    if ((*jvmti)->GetThreadInfo(jvmti, thread, &info) != JVMTI_ERROR_NONE) return NULL;
    (*jni)->DeleteLocalRef(jni, info.thread_group);
    (*jni)->DeleteLocalRef(jni, info.context_class_loader);
    return adopt(info.name);
}

char *jvm_property(const char *name) {
    char *value = NULL;
    (*jvmti)->GetSystemProperty(jvmti, name, &value);
    return adopt(value);
}
