#include "vm/loader/class_drafts.h"

#include "vm/loader/jimage.h"
#include "vm/loader/loader.h"
#include "vm/loader/module.h"
#include "vm/loader/vtable.h"

#include <string.h>

static Map drafts; /* by name */

Class *class_drafts_find(const Symbol *name) {
    Class *draft = map_get(&drafts, MAP_KEY(name));
    return draft && draft->is_draft ? draft : NULL;
}

void class_drafts_forget(void) { map_free(&drafts); }

/* It stays in the map, whose pages a fork would have to copy. */
bool class_drafts_take(Class *draft, const ClassPlan *plan) {
    bool fits = class_drafts_find(draft->name) == draft && draft->super == plan->super &&
                memcmp(draft->interfaces, plan->interfaces, plan->interface_count * sizeof(Class *)) == 0;
    if (fits)
        draft->is_draft = false;
    else
        class_drafts_forget();
    return fits;
}

static Class *loaded_or_drafted(Thread *t, Symbol *name);

static Class *supertype(Thread *t, const ClassFile *file, uint16_t index) {
    Bytes text = classfile_class_name(file, index);
    SCOPED_SYMBOL name = symbol_intern((const char *)text.data, text.length);
    return loaded_or_drafted(t, name);
}

static Class *make_draft(Thread *t, Symbol *name) {
    Package *package = module_boot_package(name);
    Bytes bytes = package ? jimage_find_class(package->module->name, name) : (Bytes){0};
    if (!bytes.data) return NULL;
    SCRATCH_ARENA(scratch);
    ClassFile file = classfile_index(&scratch, bytes);
    ClassPlan plan = {.name = name,
                      .loader = boot_loader,
                      .holder = boot_loader,
                      .super = supertype(t, &file, file.super_class),
                      .interfaces = ARENA_NEW(&scratch, Class *, file.interface_count),
                      .interface_count = file.interface_count,
                      .file = &file,
                      .from_image = true,
                      .vm_annotations = true};
    /* A class from elsewhere, such as a patch, could make the vtable fail. */
    if (!plan.super || !plan.super->from_image) return NULL;
    for (uint32_t i = 0; i < file.interface_count; i++)
        if (!(plan.interfaces[i] = supertype(t, &file, read_u2(file.bytes + file.interfaces + 2 * i)))) return NULL;
    Class *draft = class_block_draft(&plan);
    draft->package = package;
    draft->is_draft = draft->predates_fork = true;
    if (!vtable_build(t, draft)) fatal("%s in the JDK's image overrides a final method", name->text);
    map_put(&drafts, MAP_KEY(name), draft);
    return draft;
}

static Class *loaded_or_drafted(Thread *t, Symbol *name) {
    Class *klass = loader_find(boot_loader, name);
    if (!klass) klass = class_drafts_find(name);
    return klass ? klass : make_draft(t, name);
}

void class_drafts_add(Thread *t, Symbol *name) { loaded_or_drafted(t, name); }
