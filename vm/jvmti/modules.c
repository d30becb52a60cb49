/* modules.c: finding modules, and widening them through the class library's own Modules. */
#include "vm/jvmti/events.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/loader.h"
#include "vm/loader/module.h"
#include "vm/memory/java_string.h"

#include <string.h>

static void add_once(ObjectList *list, Map *seen, Object *module) {
    if (!module || map_get(seen, MAP_KEY(module))) return;
    map_put(seen, MAP_KEY(module), module);
    env_list_add(list, module);
}

jvmtiError jvmti_GetAllModules(jvmtiEnv *jvmti, jint *count, jobject **modules) {
    REQUIRE_LIVE();
    REQUIRE(count && modules, NULL_POINTER);
    ObjectList list = {0};
    Map seen = {0};
    for (const Loader *loader = loaders; loader; loader = loader->next) {
        add_once(&list, &seen,
                 *loader->object ? object_get_ref(*loader->object, known.loader_unnamed_module)
                                 : *boot_loader->unnamed_module->object);
        for (uint32_t i = 0; i < loader->packages.capacity; i++) {
            const Package *package = loader->packages.entries[i].value;
            if (package) add_once(&list, &seen, *package->module->object);
        }
    }
    map_free(&seen);
    return env_list_give(&list, count, modules);
}

jvmtiError jvmti_GetNamedModule(jvmtiEnv *jvmti, jobject class_loader, const char *package_name, jobject *module) {
    REQUIRE_LIVE();
    REQUIRE(package_name && module, NULL_POINTER);
    Object *object = handle_get(class_loader);
    REQUIRE(!object || object_is_instance(object, known.ClassLoader), ILLEGAL_ARGUMENT);
    const Symbol *name = symbol_find(package_name, strlen(package_name));
    const Package *package = name ? map_get(&loader_of(object)->packages, MAP_KEY(name)) : NULL;
    *module = package && package->module->name ? env_local(*package->module->object) : NULL;
    return JVMTI_ERROR_NONE;
}

static jvmtiError check_module(jobject module) {
    REQUIRE_LIVE();
    REQUIRE(module, NULL_POINTER);
    return object_is_instance(handle_get(module), known.Module) ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_MODULE;
}

jvmtiError jvmti_IsModifiableModule(jvmtiEnv *jvmti, jobject module, jboolean *is_modifiable) {
    TRY(check_module(module));
    REQUIRE(is_modifiable, NULL_POINTER);
    *is_modifiable = JNI_TRUE;
    return JVMTI_ERROR_NONE;
}

static jvmtiError call_modules(const char *name, const char *descriptor, jobject module, jobject second,
                               jobject third) {
    TRY(check_module(module));
    CALLBACK_SCOPE(current_thread, false);
    Class *modules = BOOT_CLASS(current_thread, "jdk/internal/module/Modules");
    REQUIRE(modules, OUT_OF_MEMORY);
    return env_call(boot_lookup_method(modules, name, descriptor),
                    ARGUMENTS(HANDLE_VALUE(module), HANDLE_VALUE(second), HANDLE_VALUE(third)), NULL);
}

jvmtiError jvmti_AddModuleReads(jvmtiEnv *jvmti, jobject module, jobject to) {
    TRY(check_module(to));
    return call_modules("addReads", "(Ljava/lang/Module;Ljava/lang/Module;)V", module, to, NULL);
}

static jvmtiError share_package(const char *how, jobject module, const char *package, jobject to) {
    TRY(check_module(to));
    REQUIRE(package, NULL_POINTER);
    CALLBACK_SCOPE(current_thread, false);
    jobject name = env_local(string_from_text(current_thread, package));
    REQUIRE(name, OUT_OF_MEMORY);
    return call_modules(how, "(Ljava/lang/Module;Ljava/lang/String;Ljava/lang/Module;)V", module, name, to);
}

jvmtiError jvmti_AddModuleExports(jvmtiEnv *jvmti, jobject module, const char *package, jobject to) {
    return share_package("addExports", module, package, to);
}

jvmtiError jvmti_AddModuleOpens(jvmtiEnv *jvmti, jobject module, const char *package, jobject to) {
    return share_package("addOpens", module, package, to);
}

jvmtiError jvmti_AddModuleUses(jvmtiEnv *jvmti, jobject module, jclass service) {
    Class *klass;
    TRY(env_class(service, &klass));
    return call_modules("addUses", "(Ljava/lang/Module;Ljava/lang/Class;)V", module, service, NULL);
}

jvmtiError jvmti_AddModuleProvides(jvmtiEnv *jvmti, jobject module, jclass service, jclass implementation) {
    Class *klass;
    TRY(env_class(service, &klass));
    TRY(env_class(implementation, &klass));
    return call_modules("addProvides", "(Ljava/lang/Module;Ljava/lang/Class;Ljava/lang/Class;)V", module, service,
                        implementation);
}
