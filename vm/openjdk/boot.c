#include "vm/openjdk/boot.h"

#include "vm/core/exception.h"
#include "vm/core/options.h"
#include "vm/exec/call.h"
#include "vm/exec/code.h"
#include "vm/exec/throw.h"
#include "vm/jni/native_lookup.h"
#include "vm/jvmti/agents.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/class_init.h"
#include "vm/loader/class_verify.h"
#include "vm/loader/jimage.h"
#include "vm/loader/unload.h"
#include "vm/memory/heap.h"
#include "vm/memory/java_string.h"
#include "vm/memory/throwable_text.h"
#include "vm/openjdk/builtins.h"
#include "vm/openjdk/classes/legacy_verifier.h"
#include "vm/openjdk/heap/references.h"
#include "vm/openjdk/known_17.h"
#include "vm/openjdk/management/management_agent.h"
#include "vm/openjdk/process/libraries.h"
#include "vm/openjdk/process/program.h"
#include "vm/openjdk/process/signals.h"
#include "vm/openjdk/reflection/reflect_objects.h"
#include "vm/openjdk/shutdown.h"
#include "vm/threads/clock.h"
#include "vm/threads/java_thread.h"

#include <stdio.h>
#include <unistd.h>

static void *find_native(Thread *t, Method *method) {
    void *builtin = builtins_native(method);
    return builtin ? builtin : native_lookup(t, method);
}

void boot_connect_layers(void) {
    upcalls = (Upcalls){
        .call = call_method,
        .throw_new = throw_new,
        .throw_preallocated = throw_preallocated,
        .find_native = find_native,
        .unload_unmarked = unload_unmarked,
        .release_pages = jimage_release_pages,
        .release_code = code_release,
        .references_pending = references_wake_handler,
        .now = clock_now,
        .boot_class_linked = builtins_class_linked,
        .load_library = libraries_load,
        .destroy_vm = shutdown_destroy_vm,
        .reflect_new_method = reflect_new_method,
        .reflect_new_field = reflect_new_field,
        .reflect_method_of = reflect_method_of,
        .reflect_field_of = reflect_field_of,
    };
    intrinsic_of = builtins_intrinsic;
    class_verify_by_inference = legacy_verifier_check;
}

static void set_static(const Class *klass, const char *name, char type, int32_t value) {
    object_store(class_mirror(klass), boot_lookup_field(klass, name), type, INT_VALUE(value));
}

static bool initialize_strings(Thread *t) {
    if (!class_initialize(t, known.String)) return false;
    set_static(known.String, "COMPACT_STRINGS", 'Z', true);
    return true;
}

/* Thread's constructor asks for the current thread, so the object is made current before it is constructed. */
static bool create_main_thread(Thread *t) {
    HANDLE_SCOPE(t);
    Handle name = handle_new(t, string_from_text(t, "main"));
    Handle system =
        name ? handle_new(t, call_constructor(t, boot_lookup_method(known.ThreadGroup, "<init>", "()V"), NULL)) : NULL;
    if (!system) return false;
    Method *new_group =
        boot_lookup_method(known.ThreadGroup, "<init>", "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
    Handle group = handle_new(
        t, call_constructor(t, new_group, ARGUMENTS(REF_VALUE(NULL), HANDLE_VALUE(system), HANDLE_VALUE(name))));
    Object *thread = group && class_initialize(t, known.Thread) ? object_new(t, known.Thread) : NULL;
    if (!thread) return false;
    java_thread_bind(t, thread);
    Method *new_thread = boot_lookup_method(known.Thread, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
    return java_call(t, new_thread, ARGUMENTS(REF_VALUE(t->object), HANDLE_VALUE(group), HANDLE_VALUE(name)), NULL);
}

/* The class's own initialiser writes zeros, so this comes after it. */
static bool describe_machine(Thread *t) {
    const Class *constants = BOOT_CLASS(t, "jdk/internal/misc/UnsafeConstants");
    if (!constants) return false;
    set_static(constants, "ADDRESS_SIZE0", 'I', sizeof(void *));
    set_static(constants, "PAGE_SIZE", 'I', getpagesize());
    set_static(constants, "UNALIGNED_ACCESS", 'Z', true);
    return true;
}

static bool run_phase(Thread *t, const char *name) {
    return java_call(t, boot_lookup_method(known.System, name, "()V"), NULL, NULL);
}

static bool start_java_base(Thread *t) {
    return known_17_load(t) && initialize_strings(t) && class_initialize(t, known.System) &&
           class_initialize(t, known.Class) && create_main_thread(t) && class_initialize(t, known.Module) &&
           describe_machine(t) && class_initialize(t, known.OutOfMemoryError) &&
           class_initialize(t, known.StackOverflowError) && throw_init(t) &&
           BOOT_CLASS(t, "java/lang/reflect/Method") && class_initialize(t, known.Finalizer) &&
           run_phase(t, "initPhase1") && signals_start(t);
}

/* On failure the class library prints the reason itself. */
static bool start_modules(Thread *t) {
    Value status;
    return java_call(t, boot_lookup_method(known.System, "initPhase2", "(ZZ)I"), ARGUMENTS(INT_VALUE(0), INT_VALUE(0)),
                     &status) &&
           status.i == 0;
}

static void print_failure(Thread *t) {
    puts("Error occurred during initialization of VM");
    const char *lead = "";
    for (const Object *error = exception_take(t), *outer = NULL; error && error != outer; lead = "Caused by: ") {
        AUTO_FREE char *text = throwable_text(error);
        printf("%s%s\n", lead, text);
        outer = error;
        error = object_get_ref(error, known.throwable_cause);
    }
    fflush(stdout);
}

bool boot_modules(Thread *t) {
    bool booted = start_java_base(t) && start_modules(t);
    if (t->exception) print_failure(t);
    return booted;
}

bool boot_application(Thread *t) {
    bool booted = program_introduce(t);
    if (booted) agents_vm_start(t);
    booted = booted && run_phase(t, "initPhase3");
    if (t->exception) print_failure(t);
    if (booted) agents_vm_init(t);
    if (booted && !management_agent_start(t)) exit(1); /* it has said why */
    return booted;
}
