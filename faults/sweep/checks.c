/* checks.c: see checks.h. */
#include "faults/sweep/checks.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "faults/jvm.h"
#include "faults/sweep/extensions.h"
#include "faults/sweep/locks.h"
#include "faults/sweep/role.h"
#include "faults/sweep/settings.h"
#include "faults/sweep/span.h"

enum { CLEANER_MILLISECONDS = 10, WIDEST_DESCRIPTOR_GAP = 32 };

static Baseline now;
static jlong work_before, nanos_before;

/* What a count may reach unremarked. */
static const Baseline *allowed(void) {
    static const Baseline nothing;
    return role_has_faulted() ? &ledger->baselines[span.workload] : &nothing;
}

void checks_begin_workload(void) {
    now = (Baseline){0};
    if (extensions.progress) extensions.progress(jvmti, &work_before, &nanos_before);
}

void checks_thread_dies(JNIEnv *jni, const char *exception_class) {
    if (++now.deaths <= allowed()->deaths || !role_has_faulted()) return;
    AUTO_FREE char *name = jvm_thread_name(jni);
    ledger_find(FINDING_THREAD_DIED, "thread \"%s\" ended with %s", name, exception_class);
}

/* A lock that nothing refers to any more harms nobody. */
void checks_after_run(JNIEnv *jni) {
    AUTO_FREE char *description = NULL;
    if ((now.locks = locks_count_abandoned(jni, &description)) <= allowed()->locks) return;
    (*jvmti)->ForceGarbageCollection(jvmti);
    now.locks = locks_count_abandoned(jni, &description);
    if (now.locks > allowed()->locks && role_has_faulted()) ledger_find(FINDING_LOCK_HELD, "%s", description);
}

bool checks_find_poisoned_class(JNIEnv *jni) {
    jint count = 0;
    AUTO_DEALLOCATE jclass *classes = NULL;
    if (role_may_have_poisoned()) (*jvmti)->GetLoadedClasses(jvmti, &count, &classes);
    for (jint i = 0; i < count; i++) {
        jint status = 0;
        (*jvmti)->GetClassStatus(jvmti, classes[i], &status);
        if (!(status & JVMTI_CLASS_STATUS_ERROR)) continue;
        AUTO_FREE char *name = jvm_class_name(classes[i]);
        ledger_find(FINDING_CLASS_POISONED, "%s can never be initialised: each use throws NoClassDefFoundError", name);
        return true;
    }
    return false;
}

/* JUnit does not call such a test a failure, but it has not passed. */
void checks_aborted_tests(jlong count) {
    if ((now.aborted_tests = count) > allowed()->aborted_tests && role_has_faulted())
        ledger_find(FINDING_VERIFY, "an assumption of the test no longer holds");
}

/* Class loaders keep their jars open. */
static bool is_jar(int descriptor) {
    char link[32], path[PATH_MAX];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    ssize_t length = readlink(link, path, sizeof path);
    return length >= 4 && strncmp(path + length - 4, ".jar", 4) == 0;
}

/* The system gives out the lowest free number, so the open ones lie close together. */
static int64_t count_descriptors(bool with_jars) {
    int64_t count = 0;
    for (int descriptor = 0, gap = 0; gap < WIDEST_DESCRIPTOR_GAP; descriptor++) {
        gap = fcntl(descriptor, F_GETFD) < 0 ? gap + 1 : 0;
        count += !gap && (with_jars || !is_jar(descriptor));
    }
    return count;
}

static void measure_descriptors(void) {
    now.descriptors_and_jars = count_descriptors(true);
    if (now.descriptors_and_jars > allowed()->descriptors_and_jars) now.descriptors = count_descriptors(false);
}

static void measure_memory(void) {
    jlong limit;
    jvm_region_usage(jvmti, REGION_DIRECT, &now.direct_bytes, &limit);
    /* The JDK keeps small native buffers for reuse, so this count is too noisy to watch unasked. */
    if (settings.regions[REGION_NATIVE]) jvm_region_usage(jvmti, REGION_NATIVE, &now.native_bytes, &limit);
}

static void let_cleaners_run(void) {
    (*jvmti)->ForceGarbageCollection(jvmti);
    jvm_lock();
    jvm_wait(CLEANER_MILLISECONDS);
    jvm_unlock();
}

static void report_leak(int64_t count, int64_t allowed_count, const char *what) {
    if (count > allowed_count && role_has_faulted())
        ledger_find(FINDING_LEAK, "%s: %lld more than with no fault", what, (long long)(count - allowed_count));
}

void checks_after_verify(void) {
    if (!jvm_has_extensions()) return;
    measure_descriptors();
    measure_memory();
    if (now.direct_bytes > allowed()->direct_bytes || now.native_bytes > allowed()->native_bytes) {
        let_cleaners_run();
        measure_memory();
    }
    if (role_is_alone()) return;
    report_leak(now.direct_bytes, allowed()->direct_bytes, "bytes of direct memory in use");
    report_leak(now.native_bytes, allowed()->native_bytes, "bytes of native memory in use");
    report_leak(now.descriptors, allowed()->descriptors, "open descriptors");
    if (!role_is_survey()) return;
    extensions.progress(jvmti, &now.work, &now.nanos);
    now.work -= work_before;
    now.nanos -= nanos_before;
    ledger->baselines[span.workload] = now;
}
