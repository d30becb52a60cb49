#include "vm/loader/module.h"

#include "vm/loader/loader.h"

#include <string.h>

static ModuleSet named_modules;
static Module *java_base;

static Module *allocate_module(Loader *loader) {
    Module *module = lowmem_alloc(sizeof *module);
    module->loader = loader;
    module->object = roots_add(&loader->roots, NULL);
    return module;
}

Module *module_new(Loader *loader, Symbol *name) {
    Module *module = allocate_module(loader);
    module->name = symbol_retain(name);
    VEC_PUSH(named_modules, module);
    return module;
}

void module_bind(Module *module, Object *object) {
    roots_store(&module->loader->roots, module->object, object);
    FIELD(LowPtr, object, known.module_vm_module) = low_from(module);
}

Module *module_java_base(void) {
    if (!java_base) java_base = module_new(boot_loader, SYMBOL("java.base"));
    return java_base;
}

Module *module_unnamed(Loader *loader) {
    if (!loader->unnamed_module) loader->unnamed_module = allocate_module(loader);
    Module *module = loader->unnamed_module;
    if (!*module->object && loader != boot_loader) {
        Object *object = object_get_ref(*loader->object, known.loader_unnamed_module);
        if (object) module_bind(module, object);
    }
    return module;
}

Module *module_find(const Loader *loader, const Symbol *name) {
    FOR_EACH (module, named_modules)
        if ((*module)->loader == loader && (*module)->name == name) return *module;
    return NULL;
}

Module *module_of_class(const Class *klass) { return klass->package ? klass->package->module : module_java_base(); }

Package *package_new(Module *module, Symbol *name) {
    Package *package = lowmem_alloc(sizeof *package);
    package->name = symbol_retain(name);
    package->module = module;
    map_put(&module->loader->packages, MAP_KEY(name), package);
    return package;
}

static size_t package_name_length(const Symbol *class_name) {
    const char *slash = memrchr(class_name->text, '/', class_name->length);
    return slash ? (size_t)(slash - class_name->text) : 0;
}

static bool java_base_is_defined(void) { return *module_java_base()->object != NULL; }

Package *package_of_class_name(Loader *loader, const Symbol *class_name, bool in_boot_module) {
    SCOPED_SYMBOL name = symbol_intern(class_name->text, package_name_length(class_name));
    Package *package = map_get(&loader->packages, MAP_KEY(name));
    if (!package) {
        bool early = loader == boot_loader && in_boot_module && !java_base_is_defined();
        package = package_new(early ? java_base : module_unnamed(loader), name);
    }
    package->has_classes = true;
    return package;
}

Package *module_boot_package(const Symbol *class_name) {
    const Symbol *name = symbol_find(class_name->text, package_name_length(class_name));
    Package *package = name ? map_get(&boot_loader->packages, MAP_KEY(name)) : NULL;
    return package && package->module->name ? package : NULL;
}

Module *module_for_boot_class(const Symbol *class_name) {
    if (!java_base_is_defined()) return java_base;
    const Package *package = module_boot_package(class_name);
    return package ? package->module : NULL;
}

static bool set_contains(const ModuleSet *set, const Module *module) {
    for (size_t i = 0; i < set->count; i++)
        if (set->items[i] == module) return true;
    return false;
}

void module_set_add(ModuleSet *set, Module *module) {
    if (!set_contains(set, module)) VEC_PUSH(*set, module);
}

bool module_reads(const Module *from, const Module *to) {
    if (!from->name || from == to || to == java_base) return true;
    return (!to->name && from->reads_all_unnamed) || set_contains(&from->reads, to);
}

bool package_is_exported_to(const Package *package, const Module *to) {
    const Module *from = package->module;
    if (package->exported_to_all || !from->name || from->is_open || from == to) return true;
    return (!to->name && package->exported_to_all_unnamed) || set_contains(&package->exported_to, to);
}

static void drop_dying_modules(ModuleSet *set) {
    size_t kept = 0;
    FOR_EACH (module, *set)
        if (!loader_is_dying((*module)->loader)) set->items[kept++] = *module;
    set->count = kept;
}

static void free_module(Module *module) {
    if (module->name) symbol_release(module->name);
    free(module->version);
    free(module->location);
    VEC_FREE(module->reads);
    lowmem_free(module, sizeof *module);
}

static void free_package(Package *package) {
    symbol_release(package->name);
    VEC_FREE(package->exported_to);
    lowmem_free(package, sizeof *package);
}

static void sweep_packages(Loader *loader) {
    for (uint32_t i = 0; i < loader->packages.capacity; i++) {
        if (!loader->packages.entries[i].key) continue;
        Package *package = loader->packages.entries[i].value;
        if (loader_is_dying(loader))
            free_package(package);
        else
            drop_dying_modules(&package->exported_to);
    }
    if (loader_is_dying(loader)) map_free(&loader->packages);
}

void module_forget_unmarked(void) {
    ModuleSet dying = {0};
    FOR_EACH (module, named_modules)
        if (loader_is_dying((*module)->loader)) VEC_PUSH(dying, *module);
    for (Loader *loader = loaders; loader; loader = loader->next)
        if (loader_is_dying(loader) && loader->unnamed_module) VEC_PUSH(dying, loader->unnamed_module);
    if (!dying.count) return;

    drop_dying_modules(&named_modules);
    FOR_EACH (module, named_modules) drop_dying_modules(&(*module)->reads);
    for (Loader *loader = loaders; loader; loader = loader->next) sweep_packages(loader);
    FOR_EACH (module, dying) free_module(*module);
    VEC_FREE(dying);
}
