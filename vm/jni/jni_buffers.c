/* jni_buffers.c: direct buffers. */
#include "vm/exec/call.h"
#include "vm/jni/jni_functions.h"
#include "vm/jni/set_aside.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/loader.h"

jobject jni_NewDirectByteBuffer(JNIEnv *env, void *address, jlong capacity) {
    Thread *t = thread_of_env(env);
    SET_EXCEPTION_ASIDE(t);
    Class *klass = BOOT_CLASS(t, "java/nio/DirectByteBuffer");
    if (!klass) return NULL;
    const Value arguments[] = {LONG_VALUE((intptr_t)address), INT_VALUE(capacity)};
    return jni_local(env, call_constructor(t, BOOT_METHOD(klass, "<init>", "(JI)V"), arguments));
}

/* Buffer, if this is a direct one. A class that is not loaded has no instances, so nothing is loaded here. */
static Class *direct_buffer_base(jobject buffer) {
    Class *direct = loader_find(boot_loader, SYMBOL("sun/nio/ch/DirectBuffer"));
    bool is_direct = direct && object_is_instance(handle_get(buffer), direct);
    return is_direct ? loader_find(boot_loader, SYMBOL("java/nio/Buffer")) : NULL;
}

void *jni_GetDirectBufferAddress(JNIEnv *env, jobject buffer) {
    Class *base = direct_buffer_base(buffer);
    return base ? FIELD(void *, handle_get(buffer), BOOT_FIELD(base, "address")) : NULL;
}

jlong jni_GetDirectBufferCapacity(JNIEnv *env, jobject buffer) {
    Class *base = direct_buffer_base(buffer);
    return base ? FIELD(jint, handle_get(buffer), BOOT_FIELD(base, "capacity")) : -1;
}
