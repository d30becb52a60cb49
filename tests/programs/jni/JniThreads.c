/* The native side of JniThreads.java. */
#include <jni.h>
#include <pthread.h>
#include <stdio.h>

static JavaVM *vm;
static jclass owner;
static jintArray numbers;
static JNIEnv *kept_env;
static double sum;
static int surprises;

JNIEXPORT jint Java_JniThreads_nested(JNIEnv *env, jclass self) {
    return (*kept_env)->GetArrayLength(kept_env, numbers);
}

static void *work(void *argument) {
    jint index = *(jint *)argument;
    char name[16];
    snprintf(name, sizeof name, "native-%d", index);
    JavaVMAttachArgs arguments = {JNI_VERSION_1_8, name, NULL};
    JNIEnv *env;
    surprises += (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8) != JNI_EDETACHED;
    surprises +=
        (index ? (*vm)->AttachCurrentThreadAsDaemon : (*vm)->AttachCurrentThread)(vm, (void **)&env, &arguments);
    surprises += (*vm)->GetEnv(vm, (void **)&kept_env, JNI_VERSION_1_8) != JNI_OK || kept_env != env;

    jmethodID add = (*env)->GetStaticMethodID(env, owner, "add", "(IFLjava/lang/Object;)D");
    sum += (*env)->CallStaticDoubleMethod(env, owner, add, index, 0.25F, (*env)->NewStringUTF(env, "listed"));
    sum += (*env)->CallStaticDoubleMethodA(env, owner, add, (const jvalue[]){{.i = 10}, {.f = 0.5F}, {.l = NULL}});
    jint *elements = (*env)->GetPrimitiveArrayCritical(env, numbers, NULL);
    elements[index] *= 7;
    (*env)->ReleasePrimitiveArrayCritical(env, numbers, elements, 0);

    if (index == 1) (*env)->ThrowNew(env, (*env)->FindClass(env, "java/lang/IllegalStateException"), "pending");
    surprises += (*vm)->DetachCurrentThread(vm) != JNI_OK;
    surprises += (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8) != JNI_EDETACHED;
    return NULL;
}

JNIEXPORT jstring Java_JniThreads_runThreads(JNIEnv *env, jclass self, jint count, jintArray array) {
    (*env)->GetJavaVM(env, &vm);
    owner = (*env)->NewGlobalRef(env, self);
    numbers = (*env)->NewGlobalRef(env, array);
    for (jint i = 0; i < count; i++) {
        pthread_t thread;
        pthread_create(&thread, NULL, work, &i);
        pthread_join(thread, NULL);
    }
    char text[64];
    snprintf(text, sizeof text, "sum %g with %d surprises", sum, surprises);
    return (*env)->NewStringUTF(env, text);
}
