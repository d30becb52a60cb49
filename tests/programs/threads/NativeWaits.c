/* NativeWaits.c: the natives of NativeWaits.java. */
#include <errno.h>
#include <jni.h>
#include <pthread.h>
#include <stdint.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t recursive = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP, plain = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t published = PTHREAD_COND_INITIALIZER;
static pthread_key_t key;
static int sum, value;

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
    pthread_key_create(&key, NULL);
    return JNI_VERSION_1_8;
}

JNIEXPORT jint Java_NativeWaits_addUnderMutex(JNIEnv *env, jclass owner, jint times) {
    for (int i = 0; i < times; i++) {
        pthread_mutex_lock(&recursive);
        int before = sum;
        pthread_mutex_lock(&recursive);
        pthread_mutex_unlock(&recursive);
        usleep(100);
        sum = before + 1;
        pthread_mutex_unlock(&recursive);
    }
    return sum;
}

JNIEXPORT jint Java_NativeWaits_awaitValue(JNIEnv *env, jclass owner) {
    pthread_mutex_lock(&plain);
    while (!value) pthread_cond_wait(&published, &plain);
    int taken = value;
    value = 0;
    pthread_mutex_unlock(&plain);
    return taken;
}

static void *publish(void *number) {
    usleep(2000);
    pthread_mutex_lock(&plain);
    value = (int)(intptr_t)number;
    pthread_cond_signal(&published);
    pthread_mutex_unlock(&plain);
    return NULL;
}

JNIEXPORT void Java_NativeWaits_publishValue(JNIEnv *env, jclass owner, jint number, jboolean from_own_thread) {
    pthread_t thread;
    if (!from_own_thread)
        publish((void *)(intptr_t)number);
    else if (pthread_create(&thread, NULL, publish, (void *)(intptr_t)number) == 0)
        pthread_join(thread, NULL);
}

JNIEXPORT jboolean Java_NativeWaits_timesOut(JNIEnv *env, jclass owner) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    pthread_mutex_lock(&plain);
    int error = pthread_cond_timedwait(&published, &plain, &now);
    pthread_mutex_unlock(&plain);
    return error == ETIMEDOUT;
}

JNIEXPORT jint Java_NativeWaits_keepAcrossSleep(JNIEnv *env, jclass owner, jint number) {
    pthread_setspecific(key, (void *)(intptr_t)number);
    usleep(3000);
    return (jint)(intptr_t)pthread_getspecific(key);
}
