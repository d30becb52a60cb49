/* origin.c: the rules, in the order in which they apply.
 * O1. A few methods of the class library throw for a region whose accounts they keep.
 * O2. Any other `athrow` was Java code's decision: no region was full. The library's own `throw new` is no forgery.
 * O3. A refusal names the region, unless the program's native code has swapped the JVM's error for its own.
 * O4. With no refusal, an error that code made is that code's doing, and an overflow is the JVM's.
 * Zero reports a native method's throw at the instruction that called it, so no rule counts on seeing that method. */
#include "faults/origin.h"

#include <string.h>

#include "faults/bytecode.h"
#include "faults/frames.h"
#include "faults/jvm.h"

typedef struct {
    const char *text;
    Region region;
} Clue;

/* How the JVM's own messages begin: HotSpot's, then OpenJ9's (from its sources; untested). */
static const Clue message_clues[] = {
    {"Java heap space", REGION_HEAP},
    {"GC overhead limit exceeded", REGION_HEAP},
    {"Metaspace", REGION_METASPACE},
    {"Compressed class space", REGION_METASPACE},
    {"PermGen space", REGION_PERMGEN},
    {"Requested array size exceeds VM limit", REGION_NONE},
    {"unable to create", REGION_NATIVE},
    {"C heap space", REGION_NATIVE},
    {"native memory exhausted", REGION_NATIVE},
    {"Failed to create a thread", REGION_NATIVE},
    {NULL, REGION_UNKNOWN},
};

static const Clue site_clues[] = {
    {"java.nio.Bits.reserveMemory", REGION_DIRECT},
    {"jdk.internal.misc.Unsafe.allocateMemory", REGION_NATIVE},
    {"jdk.internal.misc.Unsafe.reallocateMemory", REGION_NATIVE},
    {"sun.misc.Unsafe.allocateMemory", REGION_NATIVE},
    {"sun.misc.Unsafe.reallocateMemory", REGION_NATIVE},
    {NULL, REGION_UNKNOWN},
};

static jclass overflow_class, out_of_memory_class;
static jfieldID message_field, suppressed_field, backtrace_field;
static bool records_traces; /* a flag can turn them off */

static jfieldID find_field(JNIEnv *jni, jclass class, const char *name, const char *signature) {
    jfieldID field = (*jni)->GetFieldID(jni, class, name, signature);
    return jvm_threw(jni) ? NULL : field;
}

static bool has_trace(JNIEnv *jni, jthrowable thrown) {
    return backtrace_field && (*jni)->GetObjectField(jni, thrown, backtrace_field);
}

bool origin_prepare(JNIEnv *jni) {
    overflow_class = jvm_keep(jni, jvm_class(jni, "java/lang/StackOverflowError"));
    out_of_memory_class = jvm_keep(jni, jvm_class(jni, "java/lang/OutOfMemoryError"));
    jclass throwable = jvm_class(jni, "java/lang/Throwable");
    jmethodID constructor = jvm_method(jni, throwable, "<init>", "()V");
    if (!overflow_class || !out_of_memory_class || !constructor) return false;
    message_field = find_field(jni, throwable, "detailMessage", "Ljava/lang/String;");
    suppressed_field = find_field(jni, throwable, "suppressedExceptions", "Ljava/util/List;");
    backtrace_field = find_field(jni, throwable, "backtrace", "Ljava/lang/Object;");
    jthrowable sample = (*jni)->NewObject(jni, throwable, constructor);
    records_traces = !jvm_threw(jni) && has_trace(jni, sample);
    return message_field && suppressed_field;
}

bool origin_is_overflow(JNIEnv *jni, jthrowable thrown) { return (*jni)->IsInstanceOf(jni, thrown, overflow_class); }

bool origin_is_memory_error(JNIEnv *jni, jthrowable thrown) {
    return origin_is_overflow(jni, thrown) || (*jni)->IsInstanceOf(jni, thrown, out_of_memory_class);
}

char *origin_message(JNIEnv *jni, jthrowable thrown) {
    return jvm_string(jni, (*jni)->GetObjectField(jni, thrown, message_field));
}

static Region look_up(const Clue *clue, const char *text) {
    while (clue->text && !(text && strncmp(text, clue->text, strlen(clue->text)) == 0)) clue++;
    return clue->region;
}

Origin origin_of_exhaustion(jint flags, const char *description) {
    Region region = look_up(message_clues, description);
    if (region == REGION_UNKNOWN && (flags & JVMTI_RESOURCE_EXHAUSTED_JAVA_HEAP)) region = REGION_HEAP;
    if (flags & JVMTI_RESOURCE_EXHAUSTED_THREADS) region = REGION_NATIVE;
    return (Origin){region, .evidence = EVIDENCE_EXHAUSTED};
}

/* A JVM that is out of stack or memory cannot run Throwable's constructors, which set the list of suppressed errors.
 * It does record an overflow's trace, which code that bypasses the constructors does not. */
static bool was_made_by_code(JNIEnv *jni, jthrowable thrown) {
    if ((*jni)->GetObjectField(jni, thrown, suppressed_field)) return true;
    return records_traces && origin_is_overflow(jni, thrown) && !has_trace(jni, thrown);
}

static bool is_in_native_method(const Throw *throw) {
    jboolean native = JNI_FALSE;
    (*jvmti)->IsMethodNative(jvmti, throw->method, &native);
    return native;
}

static bool is_at_athrow(const Throw *throw) {
    jint length = 0;
    AUTO_DEALLOCATE uint8_t *code = NULL;
    (*jvmti)->GetBytecodes(jvmti, throw->method, &length, &code);
    return throw->location >= 0 && throw->location < length && code[throw->location] == OPCODE_ATHROW;
}

/* HotSpot gives no notice of an overflow, nor the built-in VM of the array-length limit. Any other error that comes
 * unannounced may have been made without its constructor, so its message is not believed. */
static Region region_unannounced(JNIEnv *jni, jthrowable thrown) {
    if (origin_is_overflow(jni, thrown)) return jvm_has_extensions() ? REGION_UNKNOWN : REGION_STACK;
    AUTO_FREE char *message = origin_message(jni, thrown);
    return look_up(message_clues, message) == REGION_NONE ? REGION_NONE : REGION_UNKNOWN;
}

/* Any other `athrow` of the library's may pass on what the program gave it. */
static bool throws_what_it_has_just_made(const Throw *throw) {
    jint length = 0;
    AUTO_DEALLOCATE uint8_t *code = NULL;
    (*jvmti)->GetBytecodes(jvmti, throw->method, &length, &code);
    for (int at = 0, next; at < length; at = next)
        if ((next = at + bytecode_length(code, at)) == throw->location)
            return code[at] == OPCODE_INVOKESPECIAL && code[next] == OPCODE_ATHROW;
    return false;
}

static Origin origin_of_choice(JNIEnv *jni, const Throw *throw, Origin refusal) {
    static const Origin no_region = {REGION_NONE, .evidence = EVIDENCE_CONSTRUCTED};
    if (frames_is_program_method(jni, throw->method)) return no_region;
    AUTO_FREE char *site = jvm_method_name(jni, throw->method);
    Region region = look_up(site_clues, site);
    if (refusal.evidence && refusal.region == region) return refusal;
    /* The JDK's native code throws alike for a failed `malloc` and for sizes that it dislikes. */
    bool undecided = is_in_native_method(throw) && !origin_is_overflow(jni, throw->thrown);
    if (region != REGION_UNKNOWN || undecided) return (Origin){region, .evidence = EVIDENCE_SITE};
    return throws_what_it_has_just_made(throw) ? (Origin){REGION_NONE, .evidence = EVIDENCE_SITE} : no_region;
}

static bool was_swapped(JNIEnv *jni, const Throw *throw) {
    return is_in_native_method(throw) && frames_is_program_method(jni, throw->method) &&
           was_made_by_code(jni, throw->thrown);
}

Origin origin_of(JNIEnv *jni, const Throw *throw, Origin refusal) {
    /* A refusal whose error the JVM swallowed must not be pinned on one of another kind. */
    if (origin_is_overflow(jni, throw->thrown) != (refusal.region == REGION_STACK)) refusal.evidence = NULL;
    if (is_at_athrow(throw) || (refusal.evidence ? was_swapped(jni, throw) : was_made_by_code(jni, throw->thrown)))
        return origin_of_choice(jni, throw, refusal);
    return refusal.evidence ? refusal : (Origin){region_unannounced(jni, throw->thrown), .evidence = EVIDENCE_SITE};
}
