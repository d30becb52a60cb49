/* site.c: see site.h. */
#include "faults/sweep/site.h"

#include <string.h>

#include "faults/frames.h"
#include "faults/jvm.h"
#include "faults/sweep/extensions.h"
#include "faults/sweep/settings.h"
#include "faults/sweep/tally.h"

enum { FRAMES_READ = 256, CONTEXT_FRAMES = 64 };

/* A method's traits are the low bits of a number, and the hash of its name is the rest. */
enum {
    IS_PROGRAM = 1,
    IS_INITIALISER = 2,
    IS_RESERVED = 4,
    IS_INCLUDED = 8,
    IS_EXCLUDED = 16,
    TAINTS_CALLEES = 32, /* whatever runs under it is the JDK's own business */
    LINKS = 64,          /* the same, except for program code that it calls back */
    LOADS = 128,         /* as LINKS, but the class definitions are the program's requests */
    IS_MOCKITO = 256,
    MAKES_MOCKS = 512, /* if Mockito is on the stack, whatever runs under it is Mockito's own business */
    TRAIT_BITS = 10,
};

static const struct {
    const char *prefix;
    unsigned traits;
} jdk_methods[] = {
    {"java.lang.invoke.MethodHandleNatives.", TAINTS_CALLEES},
    {"java.lang.Thread.exit", TAINTS_CALLEES},
    {"java.lang.Thread.dispatchUncaughtException", TAINTS_CALLEES},
    {"java.lang.Shutdown.", TAINTS_CALLEES},
    {"java.lang.invoke.LambdaForm$", 0},
    {"java.lang.invoke.VarHandle", 0},
    {"java.lang.invoke.DirectMethodHandle$Holder", 0},
    {"java.lang.invoke.DelegatingMethodHandle$Holder", 0},
    {"java.lang.invoke.Invokers$Holder", 0},
    {"java.lang.invoke.", LINKS},
    {"jdk.internal.reflect.MethodAccessorGenerator.", LINKS},
    {"java.lang.ClassLoader.findNative", LINKS},
    {"java.lang.ClassLoader.addClass", LINKS},
    {"java.lang.ClassLoader.loadClass", LOADS},
    {"jdk.internal.loader.", LOADS},
};

static bool starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

/* A filter names a package, a class or a method. */
static bool matches_any(const json_t *filters, const char *method) {
    for (size_t i = 0; i < json_array_size(filters); i++) {
        const char *filter = json_string_value(json_array_get(filters, i));
        if (starts_with(method, filter) && strchr(".$", method[strlen(filter)])) return true;
    }
    return false;
}

static unsigned jdk_traits(const char *name) {
    for (size_t i = 0; i < sizeof jdk_methods / sizeof *jdk_methods; i++)
        if (starts_with(name, jdk_methods[i].prefix)) return jdk_methods[i].traits;
    return 0;
}

/* To `include` a part of Mockito is to sweep it like any other library. */
static unsigned mocking_traits(const char *name) {
    if (starts_with(name, "net.bytebuddy.") || starts_with(name, "org.objenesis.")) return MAKES_MOCKS;
    if (!starts_with(name, "org.mockito.") || matches_any(settings.include, name)) return 0;
    return IS_MOCKITO | (strstr(name, ".<clinit>") ? MAKES_MOCKS : 0);
}

/* The class of a lambda is in the program's loader, but the JDK made it. */
static bool is_program(JNIEnv *jni, jmethodID method, const char *name) {
    return !strstr(name, "$$Lambda") && frames_is_program_method(jni, method);
}

static uint64_t study(JNIEnv *jni, jmethodID method) {
    AUTO_FREE char *name = jvm_method_name(jni, method);
    if (!name) return tally_mix(0, 0) << TRAIT_BITS;
    jboolean reserved = JNI_FALSE;
    extensions.is_reserved(jvmti, method, &reserved);
    unsigned traits = is_program(jni, method, name) ? IS_PROGRAM | mocking_traits(name) : jdk_traits(name);
    if (strstr(name, ".<clinit>")) traits |= IS_INITIALISER | (traits & IS_PROGRAM ? 0 : TAINTS_CALLEES);
    if (reserved) traits |= IS_RESERVED;
    if (matches_any(settings.include, name)) traits |= IS_INCLUDED;
    if (matches_any(settings.exclude, name)) traits |= IS_EXCLUDED;
    uint64_t hash = 0;
    for (const char *c = name; *c; c++) hash = tally_mix(hash, *c);
    return hash << TRAIT_BITS | traits;
}

static uint64_t facts_of(JNIEnv *jni, jmethodID method) {
    static Tally known;
    uint64_t *facts = tally_of(&known, (uintptr_t)method);
    return *facts ? *facts : (*facts = study(jni, method));
}

static bool is_linking(void) {
    jboolean linking = JNI_FALSE;
    extensions.is_linking(jvmti, &linking);
    return linking;
}

Site site_here(JNIEnv *jni, Region region, jint depth) {
    static jvmtiFrameInfo frames[FRAMES_READ];
    jint count = 0;
    (*jvmti)->GetStackTrace(jvmti, NULL, 0, depth < FRAMES_READ ? depth : FRAMES_READ, frames, &count);
    Site site = {.site = tally_mix(0, region), .context = tally_mix(0, region)};
    unsigned all = 0, above_program = 0, innermost_program = 0;
    for (jint i = 0; i < count; i++) {
        uint64_t facts = facts_of(jni, frames[i].method), frame = tally_mix(facts, frames[i].location);
        if (i < CONTEXT_FRAMES) site.context = tally_mix(site.context, frame);
        if (i == 0 || (facts & ~all & IS_PROGRAM)) site.site = tally_mix(site.site, frame);
        if (facts & ~all & IS_PROGRAM) innermost_program = facts;
        if (i == 0) site.by_program = facts & IS_PROGRAM;
        all |= facts;
        if (!(all & IS_PROGRAM)) above_program = all;
    }
    bool defines_class = region == REGION_METASPACE || region == REGION_PERMGEN;
    site.in_program = all & IS_PROGRAM || count == FRAMES_READ;
    site.in_jdk =
        all & TAINTS_CALLEES || above_program & LINKS || (!defines_class && (above_program & LOADS || is_linking()));
    site.in_mockito = innermost_program & IS_MOCKITO || (all & IS_MOCKITO && all & MAKES_MOCKS);
    site.in_reserve = all & IS_RESERVED;
    site.in_initialiser = all & IS_INITIALISER;
    site.wanted = (all & IS_INCLUDED || !json_array_size(settings.include)) && !(all & IS_EXCLUDED);
    return site;
}

bool site_is_housekeeping(JNIEnv *jni, Region region) {
    if (region == REGION_DIRECT || region == REGION_NATIVE) return false;
    if (!extensions.is_linking) extensions_find();
    Site site = site_here(jni, region, frames_depth());
    return region == REGION_HEAP || region == REGION_STACK ? site.in_jdk : !site.by_program && is_linking();
}

static bool is_driver_frame(const char *frame) {
    return starts_with(frame, "spillway.sweep.") || starts_with(frame, "jdk.internal.reflect.") ||
           starts_with(frame, "sun.reflect.") || starts_with(frame, "java.lang.reflect.Method.invoke");
}

json_t *site_describe_frames(JNIEnv *jni, const char *entry) {
    json_t *place = frames_describe(jni, json_object()), *frames = json_object_get(place, "frames");
    size_t kept = json_array_size(frames);
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const char *frame = json_string_value(json_array_get(frames, i));
        if (starts_with(frame, entry) && frame[strlen(entry)] == '(') kept = i + 1;
    }
    while (kept && is_driver_frame(json_string_value(json_array_get(frames, kept - 1)))) kept--;
    while (json_array_size(frames) > kept) json_array_remove(frames, kept);
    return place;
}

/* The innermost frame that `frames` shows and that has bytecode. */
static json_t *describe_instruction(JNIEnv *jni, const json_t *frames) {
    jmethodID method;
    jlocation location;
    size_t shown = 0;
    for (jint depth = 0; (*jvmti)->GetFrameLocation(jvmti, NULL, depth, &method, &location) == JVMTI_ERROR_NONE;
         depth++) {
        AUTO_FREE char *name = jvm_method_name(jni, method);
        const char *frame = json_string_value(json_array_get(frames, shown));
        if (!name || !frame || !starts_with(frame, name)) continue;
        if (location >= 0)
            return json_pack("{ss sI sI}", "method", name, "bci", (json_int_t)location, "frame", (json_int_t)shown);
        shown++;
    }
    return json_null();
}

json_t *site_describe(JNIEnv *jni, const char *entry) {
    json_t *place = site_describe_frames(jni, entry);
    json_object_set_new(place, "instruction", describe_instruction(jni, json_object_get(place, "frames")));
    for (jint depth = 0; !json_object_get(place, "program"); depth++) {
        jmethodID method;
        jlocation location;
        if ((*jvmti)->GetFrameLocation(jvmti, NULL, depth, &method, &location) != JVMTI_ERROR_NONE) break;
        AUTO_FREE char *name = jvm_method_name(jni, method);
        if (name && is_program(jni, method, name)) json_object_set_new(place, "program", json_string(name));
    }
    return place;
}
