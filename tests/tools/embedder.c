/* embedder.c: a program that makes a VM of its own. Arguments: a libjvm.so, and one option for it. */
#include <dlfcn.h>
#include <jni.h>
#include <stdio.h>

static void call_java(JNIEnv *env) {
    jclass thread = (*env)->FindClass(env, "java/lang/Thread"), debuggee = (*env)->FindClass(env, "Debuggee");
    jobject self = (*env)->CallStaticObjectMethod(
        env, thread, (*env)->GetStaticMethodID(env, thread, "currentThread", "()Ljava/lang/Thread;"));
    jstring name =
        (*env)->CallObjectMethod(env, self, (*env)->GetMethodID(env, thread, "getName", "()Ljava/lang/String;"));
    jint calls =
        (*env)->CallStaticIntMethod(env, debuggee, (*env)->GetStaticMethodID(env, debuggee, "countDown", "(I)I"), 5);
    printf("%s makes call %d\n", (*env)->GetStringUTFChars(env, name, NULL), calls);
}

int main(int count, char **arguments) {
    void *library = count == 3 ? dlopen(arguments[1], RTLD_NOW | RTLD_GLOBAL) : NULL;
    if (!library) return 2;
    __typeof__(JNI_CreateJavaVM) *create = dlsym(library, "JNI_CreateJavaVM");
    __typeof__(JNI_GetCreatedJavaVMs) *list = dlsym(library, "JNI_GetCreatedJavaVMs");
    JavaVMInitArgs options = {JNI_VERSION_10, 1, &(JavaVMOption){.optionString = arguments[2]}, JNI_FALSE};
    JavaVM *vm, *listed;
    JNIEnv *env, *other;
    jsize vms;
    list(&listed, 1, &vms);
    printf("%d VMs before\n", vms);
    if (create(&vm, (void **)&env, &options) != JNI_OK) return 1;
    list(&listed, 1, &vms);
    printf("%d after, the same: %d\n", vms, listed == vm);
    printf("a second one: %d\n", create(&listed, (void **)&other, &options));
    call_java(env);
    printf("detached: %d", (*vm)->DetachCurrentThread(vm));
    printf(", so %d\n", (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_10));
    (*vm)->AttachCurrentThread(vm, (void **)&env, &(JavaVMAttachArgs){JNI_VERSION_10, "again", NULL});
    call_java(env);
    printf("destroyed: %d\n", (*vm)->DestroyJavaVM(vm));
    return 0;
}
