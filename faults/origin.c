/* origin.c: the rules, in the order in which they apply.
 * O1. A few methods of the class library throw for a region whose accounts they keep.
 * O2. Any other `athrow` was Java code's decision: no region was full.
 * O3. A refusal names the region, unless native code has swapped the JVM's error for one that it made.
 * O4. An overflow that comes from neither `athrow` nor a constructor is the JVM's. */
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
    {"jdk.internal.misc.Unsafe.throwException", REGION_NONE},
    {"sun.misc.Unsafe.allocateMemory", REGION_NATIVE},
    {"sun.misc.Unsafe.reallocateMemory", REGION_NATIVE},
    {"sun.misc.Unsafe.throwException", REGION_NONE},
    {NULL, REGION_UNKNOWN},
};

static jclass overflow_class, out_of_memory_class;
static jfieldID message_field, suppressed_field;

bool origin_prepare(JNIEnv *jni) {
    overflow_class = jvm_keep(jni, jvm_class(jni, "java/lang/StackOverflowError"));
    out_of_memory_class = jvm_keep(jni, jvm_class(jni, "java/lang/OutOfMemoryError"));
    jclass throwable = jvm_class(jni, "java/lang/Throwable");
    if (!overflow_class || !out_of_memory_class || !throwable) return false;
    suppressed_field = (*jni)->GetFieldID(jni, throwable, "suppressedExceptions", "Ljava/util/List;");
    if (jvm_threw(jni)) return false;
    message_field = (*jni)->GetFieldID(jni, throwable, "detailMessage", "Ljava/lang/String;");
    return !jvm_threw(jni);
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
    return (Origin){region, EVIDENCE_EXHAUSTED};
}

/* Throwable's constructors set this field. A JVM that is out of stack or memory cannot run them. */
static bool was_constructed(JNIEnv *jni, jthrowable thrown) {
    return (*jni)->GetObjectField(jni, thrown, suppressed_field) != NULL;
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

/* The error of a JVM that gave no notice of a refusal. */
static Region region_unannounced(JNIEnv *jni, jthrowable thrown) {
    bool overflow = origin_is_overflow(jni, thrown);
    AUTO_FREE char *message = origin_message(jni, thrown);
    Region region = overflow ? REGION_STACK : look_up(message_clues, message);
    return jvm_has_extensions() && region != REGION_NONE ? REGION_UNKNOWN : region; /* its gates always give notice */
}

/* Code chose to throw it, by `athrow` or through JNI. */
static Origin origin_of_choice(JNIEnv *jni, const Throw *throw, Origin refusal, bool native) {
    AUTO_FREE char *site = jvm_method_name(jni, throw->method);
    bool from_jdk = !frames_is_program_method(jni, throw->method);
    Region region = from_jdk ? look_up(site_clues, site) : REGION_UNKNOWN;
    if (region < REGION_COUNT)
        return refusal.evidence && refusal.region == region ? refusal : (Origin){region, EVIDENCE_SITE};
    if (!native || !from_jdk || region == REGION_NONE) return (Origin){REGION_NONE, EVIDENCE_CONSTRUCTED};
    /* The JDK's native code throws for a thread that it cannot start, for `malloc` and for sizes that it dislikes. */
    return refusal.evidence ? refusal : (Origin){REGION_UNKNOWN, EVIDENCE_SITE};
}

static bool is_unsafe_throw(JNIEnv *jni, const Throw *throw) {
    AUTO_FREE char *site = jvm_method_name(jni, throw->method);
    return look_up(site_clues, site) == REGION_NONE;
}

Origin origin_of(JNIEnv *jni, const Throw *throw, Origin refusal) {
    /* A refusal whose error the JVM swallowed must not be pinned on one of another kind. */
    if (origin_is_overflow(jni, throw->thrown) != (refusal.region == REGION_STACK)) refusal.evidence = NULL;
    bool native = is_in_native_method(throw);
    if (native ? was_constructed(jni, throw->thrown) || is_unsafe_throw(jni, throw) : is_at_athrow(throw))
        return origin_of_choice(jni, throw, refusal, native);
    return refusal.evidence ? refusal : (Origin){region_unannounced(jni, throw->thrown), EVIDENCE_SITE};
}
