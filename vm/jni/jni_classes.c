/* jni_classes.c: finding, defining and asking about classes, and what can be done with an object of any class. */
#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/jni/jni_functions.h"
#include "vm/jni/set_aside.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/class_define.h"
#include "vm/loader/class_init.h"
#include "vm/loader/loader.h"
#include "vm/memory/heap.h"
#include "vm/threads/monitor.h"

#include <string.h>

enum { MAX_NAME_LENGTH = 0xFFFF };

static jclass local_mirror(JNIEnv *env, const Class *klass) {
    return klass ? jni_local(env, class_mirror(klass)) : NULL;
}

/* The loader of the native method that is running. JNI_OnLoad gets that of the class that is loading the library. */
static Loader *context_loader(Thread *t) {
    Frame *frame = frame_skip_glue(t->frame);
    if (!frame) return loader_system();
    Class *owner = frame_method(frame)->owner;
    if (owner->name != SYMBOL("jdk/internal/loader/NativeLibraries") || owner->loader != boot_loader)
        return owner->loader;
    Value from;
    if (!java_call(t, BOOT_METHOD(owner, "getFromClass", "()Ljava/lang/Class;"), NULL, &from)) return NULL;
    return from.l ? mirror_class(from.l)->loader : boot_loader;
}

/* HotSpot takes "Lname;" too, and libraries rely on it. */
static Symbol *class_name_symbol(const char *name) {
    size_t length = strlen(name);
    bool is_descriptor = length > 2 && name[0] == 'L' && name[length - 1] == ';';
    return is_descriptor ? symbol_intern(name + 1, length - 2) : symbol_intern(name, length);
}

static bool require_name(Thread *t, const char *name) {
    if (!name) return exception_throw(t, EXC_NoClassDefFoundError, "No class name given");
    return strlen(name) <= MAX_NAME_LENGTH ||
           exception_throw(t, EXC_NoClassDefFoundError, "Class name exceeds maximum length of %d: %s", MAX_NAME_LENGTH,
                           name);
}

jclass jni_FindClass(JNIEnv *env, const char *name) {
    Thread *t = thread_of_env(env);
    SET_EXCEPTION_ASIDE(t);
    Loader *loader = require_name(t, name) ? context_loader(t) : NULL;
    if (!loader) return NULL;
    SCOPED_SYMBOL symbol = class_name_symbol(name);
    Class *klass = loader_load(t, loader, symbol);
    return klass && class_initialize(t, klass) ? local_mirror(env, klass) : NULL;
}

jclass jni_DefineClass(JNIEnv *env, const char *name, jobject loader, const jbyte *bytes, jsize length) {
    Thread *t = thread_of_env(env);
    SET_EXCEPTION_ASIDE(t);
    if (name && !require_name(t, name)) return NULL;
    SCOPED_SYMBOL symbol = name ? symbol_of(name) : NULL;
    ClassDefinition definition = {.bytes = {(const uint8_t *)bytes, (uint32_t)MAX(length, 0)},
                                  .name = symbol,
                                  .loader = loader_of(handle_get(loader))};
    return local_mirror(env, class_define(t, &definition));
}

jclass jni_GetSuperclass(JNIEnv *env, jclass mirror) {
    Class *klass = jni_class_of(mirror);
    return class_is_interface(klass) || class_is_primitive(klass) ? NULL : local_mirror(env, klass->super);
}

jboolean jni_IsAssignableFrom(JNIEnv *env, jclass sub_mirror, jclass super_mirror) {
    Class *sub = jni_class_of(sub_mirror), *super = jni_class_of(super_mirror);
    return class_is_primitive(sub) || class_is_primitive(super) ? sub == super : class_is_subtype(sub, super);
}

jobject jni_GetModule(JNIEnv *env, jclass mirror) {
    Thread *t = thread_of_env(env);
    if (object_is_instance(handle_get(mirror), known.Class))
        return jni_local(env, object_get_ref(handle_get(mirror), known.class_module));
    if (handle_get(mirror))
        exception_throw(t, EXC_IllegalArgumentException, "Invalid class");
    else
        exception_throw(t, EXC_NullPointerException, "class is null");
    return NULL;
}

jobject jni_AllocObject(JNIEnv *env, jclass mirror) {
    Thread *t = thread_of_env(env);
    SET_EXCEPTION_ASIDE(t);
    Class *klass = jni_class_of(mirror);
    if (!class_check_instantiable(t, klass) || !class_initialize(t, klass)) return NULL;
    return jni_local(env, object_new(t, klass));
}

jclass jni_GetObjectClass(JNIEnv *env, jobject object) { return local_mirror(env, object_class(handle_get(object))); }

jboolean jni_IsInstanceOf(JNIEnv *env, jobject object, jclass mirror) {
    Class *klass = jni_class_of(mirror);
    return !handle_get(object) || (!class_is_primitive(klass) && object_is_instance(handle_get(object), klass));
}

static bool require_object(Thread *t, jobject object) {
    return handle_get(object) || exception_throw_plain(t, EXC_NullPointerException);
}

jint jni_MonitorEnter(JNIEnv *env, jobject object) {
    Thread *t = thread_of_env(env);
    SET_EXCEPTION_ASIDE(t);
    if (!require_object(t, object)) return JNI_ERR;
    monitor_enter(t, handle_get(object), NULL);
    return JNI_OK;
}

jint jni_MonitorExit(JNIEnv *env, jobject object) {
    Thread *t = thread_of_env(env);
    if (!require_object(t, object)) return JNI_ERR;
    if (monitor_exit(t, handle_get(object))) return JNI_OK;
    exception_throw(t, EXC_IllegalMonitorStateException, "current thread is not owner");
    return JNI_ERR;
}
