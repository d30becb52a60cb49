#include "vm/loader/unload.h"

#include "vm/core/hooks.h"
#include "vm/core/log.h"
#include "vm/loader/class_block.h"
#include "vm/loader/class_revision.h"
#include "vm/loader/constraints.h"
#include "vm/loader/loader.h"
#include "vm/loader/member_lookup.h"
#include "vm/loader/module.h"

int64_t unload_class_count;

static void count_unloading(const Class *klass) {
    if (!klass->file.length) return;
    unload_class_count++;
    if (!log_is_on(LOG_INFO, "class,unload")) return;
    AUTO_FREE char *name = class_external_name(klass);
    log_line(LOG_INFO, "class,unload", "unloading class %s 0x%016lx", name, (uintptr_t)klass);
}

static void free_loader(Loader *loader) {
    while (loader->classes) {
        Class *klass = loader->classes;
        loader->classes = klass->next;
        count_unloading(klass);
        upcalls.release_code(klass);
        class_revision_free_all(klass);
        class_block_free(klass);
    }
    roots_free(&loader->roots);
    map_free(&loader->dictionary);
    map_free(&loader->packages);
    lowmem_free(loader, sizeof *loader);
}

void unload_unmarked(void) {
    bool any = false;
    for (Loader *loader = loaders; loader; loader = loader->next) {
        if (!loader_is_dying(loader)) continue;
        any = true;
        for (Class *klass = loader->classes; klass && listeners.class_unloading; klass = klass->next)
            listeners.class_unloading(klass);
    }
    if (!any) return;
    constraints_forget_unmarked();
    module_forget_unmarked();
    lookup_forget_selections();
    for (Loader **link = &loaders; *link;) {
        Loader *loader = *link;
        if (loader_is_dying(loader)) {
            *link = loader->next;
            free_loader(loader);
        } else {
            link = &loader->next;
        }
    }
    lowmem_trim();
}
