/* usage.c: asks the VM's extension, or else the class library. */
#include "faults/usage.h"

#include "faults/jvm.h"

static struct {
    jobject runtime;
    jmethodID total, free;
    jlong limit;
} heap;

static struct {
    jobject counter; /* the AtomicLong in which java.nio.Bits sums the buffers' capacities */
    jfieldID value;
    jlong limit;
} direct;

static jlong ask_runtime(JNIEnv *jni, jmethodID question) {
    jlong answer = (*jni)->CallLongMethod(jni, heap.runtime, question);
    return jvm_threw(jni) ? -1 : answer;
}

static bool measure_heap(JNIEnv *jni, Usage *usage) {
    jlong total = ask_runtime(jni, heap.total), unused = ask_runtime(jni, heap.free);
    *usage = (Usage){total - unused, heap.limit};
    return unused >= 0 && total >= unused;
}

static void prepare_heap(JNIEnv *jni) {
    jclass class = jvm_class(jni, "java/lang/Runtime");
    jmethodID get = jvm_static_method(jni, class, "getRuntime", "()Ljava/lang/Runtime;");
    jobject runtime = (*jni)->CallStaticObjectMethod(jni, class, get);
    if (jvm_threw(jni)) return;
    heap.runtime = jvm_keep(jni, runtime);
    heap.total = jvm_method(jni, class, "totalMemory", "()J");
    heap.free = jvm_method(jni, class, "freeMemory", "()J");
    heap.limit = ask_runtime(jni, jvm_method(jni, class, "maxMemory", "()J"));
    measure_heap(jni, &(Usage){0}); /* links the native methods now, while there is room */
}

static void prepare_direct(JNIEnv *jni) {
    jclass modern_vm = jvm_class(jni, "jdk/internal/misc/VM");
    jclass vm = modern_vm ? modern_vm : jvm_class(jni, "sun/misc/VM");
    jclass bits = jvm_class(jni, "java/nio/Bits");
    jmethodID limit = jvm_static_method(jni, vm, "maxDirectMemory", "()J");
    if (!bits || !limit) return;
    direct.limit = (*jni)->CallStaticLongMethod(jni, vm, limit);
    if (jvm_threw(jni)) return;
    jfieldID counter = (*jni)->GetStaticFieldID(jni, bits, modern_vm ? "TOTAL_CAPACITY" : "totalCapacity",
                                                "Ljava/util/concurrent/atomic/AtomicLong;");
    if (jvm_threw(jni)) return;
    jobject atomic = (*jni)->GetStaticObjectField(jni, bits, counter);
    direct.value = (*jni)->GetFieldID(jni, (*jni)->GetObjectClass(jni, atomic), "value", "J");
    if (!jvm_threw(jni)) direct.counter = jvm_keep(jni, atomic);
}

void usage_prepare(JNIEnv *jni) {
    if (jvm_has_extensions()) return;
    prepare_heap(jni);
    prepare_direct(jni);
}

bool usage_measure(JNIEnv *jni, Region region, Usage *usage) {
    if (jvm_has_extensions()) return jvm_region_usage(jvmti, region, &usage->used, &usage->limit) == JVMTI_ERROR_NONE;
    if (region == REGION_HEAP && heap.runtime) return measure_heap(jni, usage);
    if (region != REGION_DIRECT || !direct.counter) return false;
    *usage = (Usage){(*jni)->GetLongField(jni, direct.counter, direct.value), direct.limit};
    return true;
}
