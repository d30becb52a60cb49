/* modules.c: the natives of java.lang.Module and jdk.internal.loader.BootLoader. Their Java callers have already
 * refused null and misplaced arguments; only the VM knows which names a loader has taken. */
#include "vm/classfile/descriptor.h"
#include "vm/core/exception.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/loader.h"
#include "vm/loader/module.h"
#include "vm/loader/module_describe.h"
#include "vm/memory/java_string.h"
#include "vm/openjdk/native_support.h"

#include <string.h>

static Loader *loader_of_module(const Object *module) {
    return loader_of(object_get_ref(module, BOOT_FIELD(known.Module, "loader")));
}

/* A named module is bound when it is defined, and an unnamed one when it is first needed. */
static Module *module_of_handle(Handle handle) {
    Module *module = low_to(FIELD(LowPtr, handle_get(handle), known.module_vm_module));
    return module ? module : module_unnamed(loader_of_module(handle_get(handle)));
}

static Symbol *package_symbol(const Object *dotted_name) {
    AUTO_FREE char *name = string_to_text(dotted_name);
    name_with_slashes(name);
    return symbol_of(name);
}

static Package *find_package(const Loader *loader, const Object *dotted_name) {
    SCOPED_SYMBOL name = package_symbol(dotted_name);
    return map_get(&loader->packages, MAP_KEY(name));
}

/* The boot loader makes mirrors before the class library can make their modules. */
static void bind_boot_module(Module *module, Object *object) {
    module_bind(module, object);
    FOR_EACH_CLASS (klass)
        if (klass->mirror && *klass->mirror && module_of_class(klass) == module)
            object_set_ref(class_mirror(klass), known.class_module, object);
}

static bool check_packages_are_free(Thread *t, const Loader *loader, const Symbol *module, const Object *packages) {
    for (int32_t i = 0; packages && i < packages->length; i++) {
        const Package *taken = find_package(loader, array_get_ref(packages, i));
        if (!taken) continue;
        const Symbol *other = taken->module->name;
        return exception_throw(t, EXC_IllegalStateException,
                               "Package %s for module %s is already in %s%s%s defined to the class loader",
                               taken->name->text, module->text, other ? "another module, " : "the unnamed module",
                               other ? other->text : "", other ? "," : "");
    }
    return true;
}

static bool check_packages_are_allowed(Thread *t, const Loader *loader, const Object *packages) {
    for (int32_t i = 0; packages && i < packages->length && !loader_is_privileged(loader); i++) {
        AUTO_FREE char *name = string_to_text(array_get_ref(packages, i));
        if (strcmp(name, "java") != 0 && strncmp(name, "java.", 5) != 0) continue;
        AUTO_FREE char *loader_name = module_describe_loader(loader);
        return exception_throw(t, EXC_IllegalArgumentException,
                               "Class loader (instance of): %s tried to define prohibited package name: %s",
                               loader_name, name);
    }
    return true;
}

static Module *define_named(Thread *t, Loader *loader, Symbol *name, const Object *packages) {
    if (!check_packages_are_allowed(t, loader, packages)) return NULL;
    if (module_find(loader, name)) {
        exception_throw(t, EXC_IllegalStateException, "Module %s is already defined", name->text);
        return NULL;
    }
    return check_packages_are_free(t, loader, name, packages) ? module_new(loader, name) : NULL;
}

static void add_packages(Module *module, const Object *packages) {
    for (int32_t i = 0; packages && i < packages->length; i++) {
        SCOPED_SYMBOL name = package_symbol(array_get_ref(packages, i));
        if (!map_get(&module->loader->packages, MAP_KEY(name))) package_new(module, name);
    }
}

EXPORT void JVM_DefineModule(Thread *t, Handle object, jboolean is_open, Handle version, Handle location,
                             Handle packages) {
    SCOPED_SYMBOL name = string_to_symbol(object_get_ref(handle_get(object), BOOT_FIELD(known.Module, "name")));
    Module *module = module_java_base();
    if (name == module->name && !*module->object) {
        bind_boot_module(module, handle_get(object));
    } else {
        module = define_named(t, loader_of_module(handle_get(object)), name, handle_get(packages));
        if (!module) return;
        module_bind(module, handle_get(object));
    }
    module->is_open = is_open;
    if (version) module->version = string_to_text(handle_get(version));
    if (location) module->location = string_to_text(handle_get(location));
    add_packages(module, handle_get(packages));
}

EXPORT void JVM_SetBootLoaderUnnamedModule(Thread *t, Handle object) {
    bind_boot_module(module_unnamed(boot_loader), handle_get(object));
}

/* A null `to` stands for all unnamed modules. */
EXPORT void JVM_AddReadsModule(Thread *t, Handle from, Handle to) {
    Module *module = module_of_handle(from);
    if (!module->name) return;
    if (to)
        module_set_add(&module->reads, module_of_handle(to));
    else
        module->reads_all_unnamed = true;
}

/* NULL if the module exports everything anyway, or with an exception pending. */
static Package *package_to_export(Thread *t, Handle from, Handle name) {
    const Module *module = module_of_handle(from);
    if (!module->name || module->is_open) return NULL;
    Package *package = find_package(module->loader, handle_get(name));
    if (package && package->module == module) return package;
    SCOPED_SYMBOL missing = package_symbol(handle_get(name));
    exception_throw(t, EXC_IllegalArgumentException, "Package %s not found in from_module %s", missing->text,
                    module->name->text);
    return NULL;
}

EXPORT void JVM_AddModuleExports(Thread *t, Handle from, Handle name, Handle to) {
    Package *package = package_to_export(t, from, name);
    if (package) module_set_add(&package->exported_to, module_of_handle(to));
}

EXPORT void JVM_AddModuleExportsToAll(Thread *t, Handle from, Handle name) {
    Package *package = package_to_export(t, from, name);
    if (package) package->exported_to_all = true;
}

EXPORT void JVM_AddModuleExportsToAllUnnamed(Thread *t, Handle from, Handle name) {
    Package *package = package_to_export(t, from, name);
    if (package) package->exported_to_all_unnamed = true;
}

/* Where the boot loader found the package's classes; NULL if it has loaded none. */
static const char *system_package_location(const Package *package) {
    if (!package || !package->has_classes || !package->name->length) return NULL;
    return package->module->location ? package->module->location : package->source;
}

EXPORT Handle JVM_GetSystemPackage(Thread *t, Handle name) {
    const char *location = system_package_location(find_package(boot_loader, handle_get(name)));
    return location ? handle_new(t, string_from_text(t, location)) : NULL;
}

static int compare_names(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

EXPORT Handle JVM_GetSystemPackages(Thread *t) {
    const Map *packages = &boot_loader->packages;
    AUTO_FREE const char **names = checked_calloc(packages->count, sizeof *names);
    int32_t count = 0;
    for (uint32_t i = 0; i < packages->capacity; i++) {
        const Package *package = packages->entries[i].key ? packages->entries[i].value : NULL;
        if (system_package_location(package)) names[count++] = package->name->text;
    }
    qsort(names, count, sizeof *names, compare_names);
    Handle array = native_new_array(t, known.String, count);
    for (int32_t i = 0; !t->exception && i < count; i++) native_set_element(t, array, i, string_from_text(t, names[i]));
    return array;
}
