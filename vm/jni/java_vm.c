#include "vm/jni/java_vm.h"

#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/jni/foreign_threads.h"
#include "vm/jni/jni_functions.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/scheduler.h"

jint (*java_vm_new_tool_env)(void **env, jint version);

static bool exists;
static const Thread *detached_thread; /* until it has a java.lang.Thread again */

static bool on_vm_os_thread(void) { return exists && scheduler_owns_os_thread(); }
static bool is_detached(void) { return current_thread == detached_thread && !current_thread->object; }

bool java_vm_supports(jint version) {
    return version == JNI_VERSION_1_1 || version == JNI_VERSION_1_2 || version == JNI_VERSION_1_4 ||
           version == JNI_VERSION_1_6 || version == JNI_VERSION_1_8 || version == JNI_VERSION_9 ||
           version == JNI_VERSION_10;
}

/* NULL unless the calling OS thread is attached. */
static JNIEnv *own_env(void) {
    if (!on_vm_os_thread()) return exists ? foreign_threads_env() : NULL;
    return is_detached() ? NULL : &current_thread->jni;
}

static jint get_env(JavaVM *vm, void **env, jint version) {
    *env = NULL;
    if ((version & JVMTI_VERSION_MASK_INTERFACE_TYPE) == JVMTI_VERSION_INTERFACE_JVMTI)
        return on_vm_os_thread() ? java_vm_new_tool_env(env, version) : JNI_EDETACHED;
    if (!own_env()) return JNI_EDETACHED;
    if (!java_vm_supports(version)) return JNI_EVERSION;
    *env = own_env();
    return JNI_OK;
}

static jint attach(void **env, const JavaVMAttachArgs *arguments, bool daemon) {
    JavaVMAttachArgs given = arguments ? *arguments : (JavaVMAttachArgs){0};
    if (!exists) return JNI_ERR;
    if (!on_vm_os_thread())
        foreign_threads_attach(given, daemon);
    else if (is_detached() && !java_thread_attach(current_thread, given.name, given.group, daemon))
        exception_take(current_thread);
    *env = own_env();
    return *env ? JNI_OK : JNI_ERR;
}

static jint attach_current_thread(JavaVM *vm, void **env, void *arguments) { return attach(env, arguments, false); }
static jint attach_as_daemon(JavaVM *vm, void **env, void *arguments) { return attach(env, arguments, true); }

static jint detach_current_thread(JavaVM *vm) {
    if (!own_env()) return JNI_OK;
    if (!on_vm_os_thread()) {
        foreign_threads_detach();
        return JNI_OK;
    }
    if (!current_thread->object || frame_skip_glue(current_thread->frame)) return JNI_ERR;
    java_thread_detach(current_thread);
    detached_thread = current_thread;
    return JNI_OK;
}

static jint destroy_java_vm(JavaVM *vm) {
    if (!on_vm_os_thread()) return JNI_ERR;
    upcalls.destroy_vm(current_thread);
    exists = false;
    return JNI_OK;
}

static const struct JNIInvokeInterface_ invoke_functions = {
    .DestroyJavaVM = destroy_java_vm,
    .AttachCurrentThread = attach_current_thread,
    .DetachCurrentThread = detach_current_thread,
    .GetEnv = get_env,
    .AttachCurrentThreadAsDaemon = attach_as_daemon,
};
static JavaVM the_vm = &invoke_functions;

JavaVM *java_vm(void) {
    exists = true;
    return &the_vm;
}

jint jni_GetJavaVM(JNIEnv *env, JavaVM **vm) {
    *vm = &the_vm;
    return JNI_OK;
}

EXPORT jint JNI_GetCreatedJavaVMs(JavaVM **vms, jsize capacity, jsize *count) {
    if (exists && capacity > 0) *vms = &the_vm;
    if (count) *count = exists;
    return JNI_OK;
}
