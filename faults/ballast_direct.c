/* ballast_direct.c: fills direct memory with buffers. The class library counts it to the byte, so nothing is refused
 * on the way. */
#include "faults/ballast.h"
#include "faults/jvm.h"
#include "faults/usage.h"

enum { LARGEST_BUFFER = 1 << 30 };

static jclass buffer_util;
static jmethodID free_buffer;

static bool add_buffers(Laying *laying, jlong wanted) {
    JNIEnv *jni = laying->jni;
    jclass class = jvm_class(jni, "java/nio/ByteBuffer");
    jmethodID allocate = jvm_static_method(jni, class, "allocateDirect", "(I)Ljava/nio/ByteBuffer;");
    while (allocate && wanted > 0) {
        jint bytes = wanted > LARGEST_BUFFER ? LARGEST_BUFFER : (jint)wanted;
        jobject buffer = (*jni)->CallStaticObjectMethod(jni, class, allocate, bytes);
        if (jvm_threw(jni)) break;
        ballast_hold(jni, laying->ballast, buffer, bytes);
        wanted -= bytes;
    }
    return wanted == 0 || ballast_fail(laying, "the JVM refused %ld bytes of direct memory below its limit", wanted);
}

bool ballast_lay_direct(Laying *laying) {
    JNIEnv *jni = laying->jni;
    Usage direct;
    if (!usage_measure(jni, REGION_DIRECT, &direct)) return ballast_fail(laying, "direct memory cannot be measured");
    if (direct.used > 0) {
        ballast_collect_garbage(jni); /* discarded buffers count until their cleaners have run */
        usage_measure(jni, REGION_DIRECT, &direct);
    }
    if (direct.limit < 0) return ballast_fail(laying, "direct memory has no limit; give it one under `limits`");
    jlong free_bytes = direct.limit - direct.used;
    if (laying->plan->leave > free_bytes) return ballast_fail_no_room(laying, free_bytes);
    if (!buffer_util) buffer_util = jvm_keep(jni, jvm_class(jni, "sun/nio/ch/Util"));
    free_buffer = jvm_static_method(jni, buffer_util, "free", "(Ljava/nio/ByteBuffer;)V");
    return add_buffers(laying, free_bytes - laying->plan->leave);
}

void ballast_free_direct(JNIEnv *jni, const Ballast *ballast) {
    for (size_t i = 0; free_buffer && i < ballast->count; i++) {
        (*jni)->CallStaticVoidMethod(jni, buffer_util, free_buffer, ballast->pieces[i]);
        jvm_threw(jni);
    }
}
