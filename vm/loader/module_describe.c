#include "vm/loader/module_describe.h"

#include "vm/loader/module.h"
#include "vm/memory/java_string.h"

#include <string.h>

static char *describe_loader_object(const Object *loader) {
    if (!loader) return checked_strdup("'bootstrap'");
    const Object *name = object_get_ref(loader, known.loader_name_and_id);
    return name ? string_to_text(name) : class_external_name(object_class(loader));
}

char *module_describe_loader(const Loader *loader) { return describe_loader_object(*loader->object); }

static char *describe_place(const Class *klass) {
    const Module *module = module_of_class(klass);
    AUTO_FREE char *loader = module_describe_loader(module->loader);
    if (!module->name) return checked_format("unnamed module of loader %s", loader);
    bool is_of_jdk = module->loader->permanent && module->location && !strncmp(module->location, "jrt:/", 5);
    bool show_version = module->version && !is_of_jdk;
    return checked_format("module %s%s%s of loader %s", module->name->text, show_version ? "@" : "",
                          show_version ? module->version : "", loader);
}

char *module_describe_class(const Class *klass) {
    AUTO_FREE char *name = class_external_name(klass);
    AUTO_FREE char *place = describe_place(klass);
    return checked_format("%s is in %s", name, place);
}

char *module_describe_class_and_parent(const Class *klass) {
    if (klass->loader->permanent) return module_describe_class(klass);
    AUTO_FREE char *description = module_describe_class(klass);
    AUTO_FREE char *parent = describe_loader_object(object_get_ref(*klass->loader->object, known.loader_parent));
    return checked_format("%s, parent loader %s", description, parent);
}

char *module_describe_classes(const Class *a, const Class *b) {
    bool together = module_of_class(a) == module_of_class(b);
    AUTO_FREE char *first = together ? class_external_name(a) : module_describe_class(a);
    AUTO_FREE char *name = class_external_name(b);
    AUTO_FREE char *place = describe_place(b);
    return checked_format(together ? "%s and %s are in %s" : "%s; %s is in %s", first, name, place);
}
