/* create_vm.c: the entry points through which a launcher starts the VM. */
#include "vm/core/flags.h"
#include "vm/core/hooks.h"
#include "vm/core/options.h"
#include "vm/exec/counters.h"
#include "vm/jni/java_vm.h"
#include "vm/jni/jni_env.h"
#include "vm/jni/native_lookup.h"
#include "vm/jvmti/agents.h"
#include "vm/loader/jimage.h"
#include "vm/loader/loader.h"
#include "vm/memory/heap.h"
#include "vm/openjdk/boot.h"
#include "vm/openjdk/options/arguments.h"
#include "vm/openjdk/options/jdk_home.h"
#include "vm/openjdk/options/system_properties.h"
#include "vm/openjdk/process/forked_main.h"
#include "vm/openjdk/process/libraries.h"
#include "vm/openjdk/shutdown.h"
#include "vm/threads/scheduler.h"

#include <stdio.h>
#include <unistd.h>

/* Version 1.1 had another structure for its arguments. */
static bool is_supported(jint version) { return version != JNI_VERSION_1_1 && java_vm_supports(version); }

EXPORT jboolean JVM_IsSupportedJNIVersion(jint version) { return java_vm_supports(version); }

EXPORT jint JNI_GetDefaultJavaVMInitArgs(void *arguments) {
    return is_supported(((const JavaVMInitArgs *)arguments)->version) ? JNI_OK : JNI_ERR;
}

static bool open_class_library(void) {
    AUTO_FREE char *image = checked_format("%s/lib/modules", options.java_home);
    AUTO_FREE char *natives = checked_format("%s/lib/libjava.so", options.java_home);
    const char *error = "its lib/modules cannot be read";
    void *library = jimage_open(image) ? libraries_load(natives, &error) : NULL;
    if (library)
        native_lookup_add_library(library);
    else
        printf("Error occurred during initialization of VM\nThe JDK at %s is unusable: %s\n", options.java_home, error);
    return library;
}

/* Once the heap exists there is no way back, so a failure ends the process, as it does on HotSpot. */
static void require(bool succeeded) {
    if (succeeded) return;
    fflush(stdout);
    _exit(1);
}

static ProgramWords forked_program;

static void start(void *thread) {
    tool_hooks.prepare();
    require(open_class_library() && counters_open() && agents_load() && boot_modules(thread));
    if (FLAG(SpillwayForkServer)) {
        forked_program = fork_server_serve();
        require(counters_open());
    }
    require(boot_application(thread));
    tool_hooks.start();
}

EXPORT jint JNI_CreateJavaVM(JavaVM **vm, void **env, void *arguments) {
    if (threads) return JNI_EEXIST;
    if (!is_supported(((const JavaVMInitArgs *)arguments)->version)) return JNI_EVERSION;
    boot_connect_layers();
    if (!(options.java_home = jdk_home_find()) || !arguments_parse(arguments)) return JNI_EINVAL;
    system_properties_init();
    object_seed_hashes(options.seed);
    heap_init();
    shutdown_at_exit(heap_report_at_exit);
    loader_init();
    Thread *t = scheduler_init();
    t->jni = &jni_functions;
    *vm = java_vm();
    *env = t;
    scheduler_run_on_c_stack(t, start, t);
    if (forked_program.count) forked_main_run(*vm, *env, forked_program);
    return JNI_OK;
}
