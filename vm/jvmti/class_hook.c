#include "vm/jvmti/class_hook.h"

#include "vm/jvmti/events.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/module.h"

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

void class_hook_post(Thread *t, Loader *loader, const Symbol *name, Handle protection_domain, Bytes *bytes) {
    unsigned char *latest = NULL;
    FOR_EACH_ENV (env) {
        unsigned char *rewritten = NULL;
        jint length = 0;
        POST_TO(env, t, false, CLASS_FILE_LOAD_HOOK, ClassFileLoadHook, NULL, env_local(*loader->object),
                name ? name->text : NULL, OWN_COPY(protection_domain), (jint)bytes->length, bytes->data, &length,
                &rewritten);
        if (!rewritten) continue;
        free(latest);
        latest = rewritten;
        *bytes = (Bytes){rewritten, (uint32_t)length};
    }
    if (latest && name) let_module_read_agents(t, loader, name);
}
