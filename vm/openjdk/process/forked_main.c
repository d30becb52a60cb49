#include "vm/openjdk/process/forked_main.h"

#include "vm/loader/loader.h"
#include "vm/openjdk/native_support.h"

#include <stdio.h>
#include <string.h>

enum { LAUNCH_BY_CLASS_NAME = 1 };

typedef struct {
    JNIEnv *env;
    jclass helper;
} Launcher;

static jobject call_helper(Launcher launcher, const char *name, const char *descriptor, const jvalue *arguments) {
    JNIEnv *env = launcher.env;
    jmethodID method = (*env)->GetStaticMethodID(env, launcher.helper, name, descriptor);
    return method ? (*env)->CallStaticObjectMethodA(env, launcher.helper, method, arguments) : NULL;
}

static jstring new_string(Launcher launcher, const char *text) {
    JNIEnv *env = launcher.env;
    jbyteArray bytes = (*env)->NewByteArray(env, (jsize)strlen(text));
    if (!bytes) return NULL;
    (*env)->SetByteArrayRegion(env, bytes, 0, (jsize)strlen(text), (const jbyte *)text);
    jstring string =
        call_helper(launcher, "makePlatformString", "(Z[B)Ljava/lang/String;", (jvalue[]){{.z = true}, {.l = bytes}});
    (*env)->DeleteLocalRef(env, bytes);
    return string;
}

/* Finding the method initialises the helper, whose objects the launcher so makes before those of the name. */
static jclass check_and_load(Launcher launcher, const char *name) {
    JNIEnv *env = launcher.env;
    jmethodID method =
        (*env)->GetStaticMethodID(env, launcher.helper, "checkAndLoadMain", "(ZILjava/lang/String;)Ljava/lang/Class;");
    jstring string = method ? new_string(launcher, name) : NULL;
    if (!string) return NULL;
    return (*env)->CallStaticObjectMethod(env, launcher.helper, method, JNI_TRUE, LAUNCH_BY_CLASS_NAME, string);
}

static jclass load_main_class(Launcher launcher, const char *name) {
    jclass main_class = launcher.helper ? check_and_load(launcher, name) : NULL;
    if (!main_class) fputs("Error: A JNI error has occurred, please check your installation and try again\n", stderr);
    return main_class && call_helper(launcher, "getApplicationClass", "()Ljava/lang/Class;", NULL) ? main_class : NULL;
}

static jobjectArray new_arguments(Launcher launcher, ProgramWords words) {
    JNIEnv *env = launcher.env;
    jobjectArray array =
        (*env)->NewObjectArray(env, (jsize)words.count - 1, handle_of_class(thread_of_env(env), known.String), NULL);
    for (size_t i = 1; array && i < words.count; i++) {
        jstring argument = new_string(launcher, words.items[i]);
        if (!argument) return NULL;
        (*env)->SetObjectArrayElement(env, array, (jsize)i - 1, argument);
        (*env)->DeleteLocalRef(env, argument);
    }
    return array;
}

/* What main throws stays pending, and goes to the thread's handler when it is detached. */
static bool call_main(JNIEnv *env, ProgramWords words) {
    Thread *t = thread_of_env(env);
    Launcher launcher = {env,
                         handle_of_class(t, loader_load_boot_if_present(t, SYMBOL("sun/launcher/LauncherHelper")))};
    jclass main_class = load_main_class(launcher, words.items[0]);
    jobjectArray arguments = main_class ? new_arguments(launcher, words) : NULL;
    jmethodID main = arguments ? (*env)->GetStaticMethodID(env, main_class, "main", "([Ljava/lang/String;)V") : NULL;
    if (main)
        (*env)->CallStaticVoidMethod(env, main_class, main, arguments);
    else
        (*env)->ExceptionDescribe(env);
    return main && !(*env)->ExceptionOccurred(env);
}

void forked_main_run(JavaVM *vm, JNIEnv *env, ProgramWords words) {
    bool succeeded = call_main(env, words);
    (*vm)->DetachCurrentThread(vm);
    (*vm)->DestroyJavaVM(vm);
    exit(!succeeded);
}
