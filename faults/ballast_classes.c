/* ballast_classes.c: fills metaspace or PermGen with ever smaller classes, in loaders of the agent's own.
 * Dropping a loader lets the JVM unload its classes when it next needs the room. */
#include "faults/ballast.h"
#include "faults/classgen.h"
#include "faults/jvm.h"
#include "faults/usage.h"

enum { CLASS_OVERHEAD = 1024, MEDIUM_PADDING = 3 * 1024, ORDINARY_RESERVE = 2 << 20, CLASSES_PER_LOADER = 128 };

typedef struct {
    Laying *laying;
    jclass loader_class;
    jmethodID loader_constructor;
    size_t classes;
    jlong limit;
} Filler;

static bool add_loader(const Filler *filler, Ballast *ballast) {
    JNIEnv *jni = filler->laying->jni;
    jobject loader = (*jni)->NewObject(jni, filler->loader_class, filler->loader_constructor);
    if (jvm_threw(jni)) return false;
    ballast_hold(jni, ballast, loader, 0);
    return true;
}

static bool is_past_limit(const Filler *filler) { return filler->laying->ballast->bytes > 4 * filler->limit; }

/* Defines a class in the ballast's newest loader. */
static bool add_class(Filler *filler, Ballast *ballast, jlong padding) {
    JNIEnv *jni = filler->laying->jni;
    if (is_past_limit(filler)) return false;
    jclass class = classgen_padded(jni, ballast->pieces[ballast->count - 1], filler->classes++, padding);
    if (jvm_threw(jni)) return false;
    (*jni)->DeleteLocalRef(jni, class);
    ballast->bytes += CLASS_OVERHEAD + padding;
    return true;
}

/* The region's use where the JVM tells it, and otherwise an estimate of the reserve's share. */
static jlong reserve_level(const Laying *laying, const Ballast *reserve) {
    Usage usage;
    return usage_measure(laying->jni, laying->plan->region, &usage) ? usage.used : reserve->bytes;
}

/* Up to 11, HotSpot reuses freed chunks only for the same size and kind of metadata. So the reserve begins like a
 * program, with small classes in several loaders. */
static bool hold_reserve(Filler *filler, Ballast *reserve) {
    Laying *laying = filler->laying;
    if (laying->plan->leave > 0) (*jvmti)->ForceGarbageCollection(jvmti);
    jlong start = reserve_level(laying, reserve), held;
    for (size_t count = 0; (held = reserve_level(laying, reserve) - start) < laying->plan->leave; count++) {
        bool has_loader = count % CLASSES_PER_LOADER != 0 || add_loader(filler, reserve);
        if (!has_loader || !add_class(filler, reserve, held < ORDINARY_RESERVE ? 0 : CLASSGEN_MAX_PADDING))
            return ballast_fail_no_room(laying, held);
    }
    return true;
}

static bool fill(Filler *filler) {
    Laying *laying = filler->laying;
    static const jlong paddings[] = {CLASSGEN_MAX_PADDING, MEDIUM_PADDING, 0};
    for (size_t i = 0; i < sizeof paddings / sizeof *paddings; i++)
        while (add_class(filler, laying->ballast, paddings[i])) {
        }
    /* HotSpot keeps small chunks that only a new loader can have. */
    while (add_loader(filler, laying->ballast) && add_class(filler, laying->ballast, 0)) {
    }
    if (is_past_limit(filler)) return ballast_fail_limit_ignored(laying, filler->limit);
    const Origin *last = &laying->thread->refusal;
    if (last->evidence && last->region == laying->plan->region) return true;
    return ballast_fail(laying, "%s is not full, but the JVM refused more classes (region: %s)",
                        region_name(laying->plan->region), region_name(last->evidence ? last->region : REGION_UNKNOWN));
}

/* Stock JVMs since 8 have a metaspace, and only their flags tell its limit. */
static bool find_limit(Laying *laying, jlong *limit) {
    const char *name = region_name(laying->plan->region);
    Usage usage = {.limit = laying->flags.metaspace_limit};
    bool exists = jvm_has_extensions() ? usage_measure(laying->jni, laying->plan->region, &usage)
                                       : laying->plan->region == REGION_METASPACE;
    laying->unsupported = !exists;
    if (!exists) return ballast_fail(laying, "this JVM has no %s", name);
    *limit = usage.limit;
    return usage.limit >= 0 || ballast_fail(laying, "%s has no limit; give it one under `limits`", name);
}

bool ballast_lay_classes(Laying *laying) {
    JNIEnv *jni = laying->jni;
    Filler filler = {laying, .loader_class = jvm_class(jni, "java/security/SecureClassLoader")};
    if (!find_limit(laying, &filler.limit)) return false;
    if (laying->flags.has_error_hook)
        return ballast_fail(laying, "filling %s would set off the JVM's OutOfMemoryError hook before the program can",
                            region_name(laying->plan->region));
    filler.loader_constructor = jvm_method(jni, filler.loader_class, "<init>", "()V");
    Ballast reserve = {0};
    bool laid = filler.loader_constructor && add_loader(&filler, laying->ballast)
                    ? hold_reserve(&filler, &reserve) && fill(&filler)
                    : ballast_fail(laying, "there is no room for the ballast's class loader");
    ballast_drop(jni, &reserve);
    return laid;
}
