#include "vm/jvmti/class_hook.h"

#include "vm/jvmti/events.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/module.h"

#include <string.h>

/* A rewritten class of a named module will call its agent's classes, which are in unnamed ones. */
static void let_module_read_agents(Thread *t, Loader *loader, const Symbol *class_name) {
    const Module *module = package_of_class_name(loader, class_name, false)->module;
    static bool is_underway; /* the classes that this loads are rewritten too */
    if (!module->name || is_underway || env_phase != JVMTI_PHASE_LIVE) return;
    CALLBACK_SCOPE(t, false);
    is_underway = true;
    Class *modules = BOOT_CLASS(t, "jdk/internal/module/Modules");
    if (modules)
        env_call(BOOT_METHOD(modules, "transformedByAgent", "(Ljava/lang/Module;)V"),
                 ARGUMENTS(REF_VALUE(*module->object)), NULL);
    is_underway = false;
}

typedef struct {
    Loader *loader;
    const Symbol *name;
    Handle protection_domain, redefined;
    Bytes given;
    Rewriting *rewriting;
} Hook;

static void post_to(Env *env, Thread *t, const Hook *hook) {
    Rewriting *rewriting = hook->rewriting;
    Bytes before = rewriting->bytes.data ? rewriting->bytes : hook->given;
    unsigned char *rewritten = NULL;
    jint length = 0;
    POST_TO(env, t, false, CLASS_FILE_LOAD_HOOK, ClassFileLoadHook, OWN_COPY(hook->redefined),
            env_local(*hook->loader->object), hook->name ? hook->name->text : NULL, OWN_COPY(hook->protection_domain),
            (jint)before.length, before.data, &length, &rewritten);
    if (!rewritten) return;
    if (env->capabilities.can_retransform_classes && !rewriting->untransformed.data)
        rewriting->untransformed =
            (Bytes){memcpy(RESULT_ARRAY(uint8_t, before.length), before.data, before.length), before.length};
    free((void *)rewriting->bytes.data);
    rewriting->bytes = (Bytes){rewritten, (uint32_t)MAX(length, 0)};
}

/* The agents that can retransform come last, so that a retransformation need not ask the others again. */
static void post(Thread *t, const Hook *hook, bool retransforms) {
    FOR_EACH_ENV (env)
        if (!retransforms && !env->capabilities.can_retransform_classes) post_to(env, t, hook);
    FOR_EACH_ENV (env)
        if (env->capabilities.can_retransform_classes) post_to(env, t, hook);
    if (hook->rewriting->bytes.data && hook->name) let_module_read_agents(t, hook->loader, hook->name);
}

void class_hook_post(Thread *t, Loader *loader, const Symbol *name, Handle protection_domain, Bytes bytes,
                     Rewriting *rewriting) {
    post(t, &(Hook){loader, name, protection_domain, NULL, bytes, rewriting}, false);
}

void class_hook_post_again(Thread *t, const Class *klass, bool retransforms, Bytes bytes, Rewriting *rewriting) {
    HANDLE_SCOPE(t);
    Handle domain = handle_new(t, object_get_ref(class_mirror(klass), known.class_vm_protection_domain));
    post(t, &(Hook){klass->loader, klass->name, domain, handle_of_slot(klass->mirror), bytes, rewriting}, retransforms);
}
