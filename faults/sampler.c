/* sampler.c: Spillway's VM is sampled around each collection, which leaves its schedule untouched. A stock JVM cannot
 * be asked anything during one, so a daemon thread polls it. */
#include "faults/sampler.h"

#include "faults/events.h"
#include "faults/jvm.h"
#include "faults/thread_state.h"
#include "faults/usage.h"

enum { RECORDS_PER_RATE = 100, FIRST_POLL_MILLISECONDS = 4 };

static _Atomic bool running;

static struct {
    _Atomic long seen;
    long recorded;
    bool recording;
    double started_at;
} collections;

/* The gap between records doubles after each hundred, so their number grows with the logarithm of the run. */
static long gap_after(long records) { return 1L << records / RECORDS_PER_RATE; }

void sampler_sample(JNIEnv *jni) {
    if (!running || (!jni && !jvm_has_extensions())) return;
    json_t *used = json_object(), *limit = json_object();
    for (Region region = 0; region < REGION_COUNT; region++) {
        Usage usage;
        if (!usage_measure(jni, region, &usage)) continue;
        json_object_set_new(used, region_name(region), json_integer(usage.used));
        if (usage.limit >= 0) json_object_set_new(limit, region_name(region), json_integer(usage.limit));
    }
    events_write(EVENT_SAMPLE, json_pack("{so so}", "used", used, "limit", limit));
}

long sampler_collections(void) { return collections.seen; }

void sampler_collection_started(void) {
    collections.recording = collections.seen++ % gap_after(collections.recorded) == 0 && running;
    if (!collections.recording) return;
    sampler_sample(NULL);
    collections.started_at = events_now();
}

void sampler_collection_finished(void) {
    if (!collections.recording) return;
    collections.recorded++;
    events_write(EVENT_COLLECTION, json_pack("{sf}", "seconds", events_now() - collections.started_at));
    sampler_sample(NULL);
}

static void JNICALL poll(jvmtiEnv *env, JNIEnv *jni, void *unused) {
    thread_state_enter();
    for (long polls = 0; running; polls++) {
        jvm_lock();
        jvm_wait(FIRST_POLL_MILLISECONDS * gap_after(polls));
        jvm_unlock();
        sampler_sample(jni);
    }
}

/* The thread goes in the system group, where the program does not count it among its own. */
static void start_polling(JNIEnv *jni) {
    jint count = 0;
    AUTO_DEALLOCATE jthreadGroup *groups = NULL;
    (*jvmti)->GetTopThreadGroups(jvmti, &count, &groups);
    jclass class = jvm_class(jni, "java/lang/Thread");
    jmethodID constructor = jvm_method(jni, class, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
    jstring name = (*jni)->NewStringUTF(jni, "Spillway sampler");
    if (jvm_threw(jni) || count == 0) return;
    jthread thread = (*jni)->NewObject(jni, class, constructor, groups[0], name);
    if (!jvm_threw(jni)) (*jvmti)->RunAgentThread(jvmti, thread, poll, NULL, JVMTI_THREAD_NORM_PRIORITY);
}

void sampler_start(JNIEnv *jni) {
    running = true;
    jvm_enable(JVMTI_EVENT_GARBAGE_COLLECTION_FINISH, true);
    sampler_sample(jni);
    if (!jvm_has_extensions()) start_polling(jni);
}

void sampler_stop(void) {
    sampler_sample(NULL);
    running = false;
}
