#include "vm/loader/class_define.h"

#include "vm/classfile/descriptor.h"
#include "vm/classfile/format_check.h"
#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/core/log.h"
#include "vm/core/options.h"
#include "vm/loader/access.h"
#include "vm/loader/class_block.h"
#include "vm/loader/class_drafts.h"
#include "vm/loader/fork_notes.h"
#include "vm/loader/loader.h"
#include "vm/loader/mirror.h"
#include "vm/loader/module.h"
#include "vm/loader/module_describe.h"
#include "vm/loader/vtable.h"

#include <inttypes.h>
#include <string.h>

/* A class whose supertypes are being loaded. To meet it again on the same thread is a circle. */
typedef struct Pending {
    struct Pending *outer;
    const Loader *loader;
    const Symbol *name, *awaited;
} Pending;

static bool check_package(Thread *t, const ClassDefinition *definition, const Symbol *name) {
    if (strncmp(name->text, "java/", 5) != 0 || loader_is_privileged(definition->loader)) return true;
    AUTO_FREE char *package = checked_strdup(name->text);
    *strrchr(package, '/') = '\0';
    AUTO_FREE char *loader = module_describe_loader(definition->loader);
    return exception_throw(t, EXC_SecurityException,
                           "Class loader (instance of): %s tried to load prohibited package name: %s", loader,
                           name_with_dots(package));
}

static bool check_no_circle(Thread *t, const Loader *loader, const Symbol *name) {
    for (const Pending *outer = t->defining; outer; outer = outer->outer)
        if (outer->loader == loader && outer->name == name)
            return exception_throw(t, EXC_ClassCircularityError, "%s", name->text);
    return true;
}

static const Symbol *awaited_in_other_thread(const Thread *t, const Loader *loader, const Symbol *name) {
    FOR_EACH_THREAD (other)
        for (const Pending *pending = other == t ? NULL : other->defining; pending; pending = pending->outer)
            if (pending->loader == loader && pending->name == name) return pending->awaited;
    return NULL;
}

/* Threads that start at different classes of a circle would wait for each other's locks, so the last to come refuses.
 */
static bool check_no_shared_circle(Thread *t, const Loader *loader, const Symbol *name) {
    enum { LONGEST_CIRCLE = 100 }; /* ends the search in a circle that this thread is no part of */
    for (int i = 0; name && i < LONGEST_CIRCLE; i++, name = awaited_in_other_thread(t, loader, name))
        if (!check_no_circle(t, loader, name)) return false;
    return true;
}

static Class *load_supertype(Thread *t, Loader *loader, const Symbol *class_name, Bytes text) {
    SCOPED_SYMBOL name = symbol_of_bytes(text);
    Class *super = loader_find(loader, name);
    if (super || (class_name && !check_no_circle(t, loader, class_name))) return super;
    Pending pending = {t->defining, loader, class_name, name};
    t->defining = &pending;
    if ((loader == boot_loader ? check_no_circle : check_no_shared_circle)(t, loader, name))
        super = loader_load(t, loader, name);
    t->defining = pending.outer;
    return super;
}

static bool load_supertypes(Thread *t, ClassPlan *plan) {
    const ClassFile *file = plan->file;
    for (uint32_t i = 0; i < file->interface_count && !t->exception; i++) {
        Bytes name = classfile_class_name(file, classfile_interface(file, i));
        plan->interfaces[i] = load_supertype(t, plan->loader, plan->name, name);
    }
    if (file->super_class && !t->exception)
        plan->super = load_supertype(t, plan->loader, plan->name, classfile_class_name(file, file->super_class));
    return !t->exception;
}

typedef struct {
    Thread *thread;
    const ClassDefinition *definition;
} Checking;

static bool meet_interface(void *context, const char *class_name, Bytes interface_name) {
    Thread *t = ((Checking *)context)->thread;
    const ClassDefinition *definition = ((Checking *)context)->definition;
    /* No name leads back to a hidden class. */
    SCOPED_SYMBOL pending_name = definition->hidden ? NULL : symbol_of(class_name);
    const Class *interface = load_supertype(t, definition->loader, pending_name, interface_name);
    if (!interface || class_is_interface(interface)) return interface != NULL;
    AUTO_FREE char *name = name_with_dots(checked_strdup(class_name));
    AUTO_FREE char *other = class_external_name(interface);
    AUTO_FREE char *place = module_describe_class(interface);
    return exception_throw(t, EXC_IncompatibleClassChangeError,
                           "class %s can not implement %s, because it is not an interface (%s)", name, other, place);
}

static bool check_format(Thread *t, Bytes bytes, const ClassDefinition *definition) {
    static const ExceptionKind errors[] = {[FORMAT_MALFORMED] = EXC_ClassFormatError,
                                           [FORMAT_UNSUPPORTED_VERSION] = EXC_UnsupportedClassVersionError,
                                           [FORMAT_OTHER_CLASS] = EXC_NoClassDefFoundError};
    AUTO_FREE char *message = NULL;
    FormatRules rules = {.name = definition->name ? definition->name->text : NULL,
                         .hidden = definition->hidden,
                         .preview_enabled = options.enable_preview,
                         .lenient_names = loader_has_lenient_names(definition->loader),
                         .meet_interface = meet_interface,
                         .context = &(Checking){t, definition}};
    FormatVerdict verdict = format_check(bytes, &rules, &message);
    if (verdict == FORMAT_OK || verdict == FORMAT_INTERRUPTED) return verdict == FORMAT_OK;
    return exception_throw(t, errors[verdict], "%s", message);
}

static bool check_superclass_kind(Thread *t, const Class *klass) {
    const Class *super = klass->super;
    if (!super || !(super->access & (ACC_INTERFACE | ACC_FINAL))) return true;
    AUTO_FREE char *name = class_external_name(klass);
    AUTO_FREE char *other = class_external_name(super);
    if (class_is_interface(super))
        return exception_throw(t, EXC_IncompatibleClassChangeError, "class %s has interface %s as super class", name,
                               other);
    return exception_throw(t, EXC_IncompatibleClassChangeError, "class %s cannot inherit from final class %s", name,
                           other);
}

static void hide(Class *klass, const ClassDefinition *definition) {
    klass->hidden = true;
    klass->constants[klass->file.this_class] = low_from(klass);
    klass->nest_host = definition->nest_host;
    if (klass->nest_host) loader_depend_on(klass->holder, klass->nest_host);
    for (uint32_t i = 0; i < klass->file.method_count; i++) klass->methods[i].flags |= METHOD_HIDDEN;
}

static bool register_with_loader(Thread *t, Class *klass) {
    Loader *loader = klass->loader;
    if (loader != boot_loader && !loader_find(loader, klass->name)) {
        BOOKKEEPING(t);
        Value arguments[] = {REF_VALUE(*loader->object), REF_VALUE(class_mirror(klass))};
        if (!java_call(t, known.add_class, arguments, NULL)) return false;
    }
    return loader_record(t, loader, klass);
}

static bool complete(Thread *t, Class *klass, const ClassDefinition *definition, bool has_vtable) {
    klass->package = package_of_class_name(klass->loader, klass->name, definition->in_boot_module);
    if (definition->hidden) hide(klass, definition);
    if (!check_superclass_kind(t, klass) || !access_check_supertypes(t, klass) ||
        !(has_vtable || vtable_build(t, klass)) || !mirror_create(t, klass))
        return false;
    if (definition->protection_domain)
        object_set_ref(class_mirror(klass), known.class_vm_protection_domain,
                       handle_get(definition->protection_domain));
    if (definition->class_data)
        object_set_ref(class_mirror(klass), known.class_data, handle_get(definition->class_data));
    return definition->hidden || register_with_loader(t, klass);
}

static void announce(Thread *t, Class *klass, const ClassDefinition *definition) {
    if (log_is_on(LOG_INFO, "class,load")) {
        AUTO_FREE char *name = class_external_name(klass);
        const char *source = definition->source ? definition->source : "__JVM_DefineClass__";
        if (klass->from_image)
            log_line(LOG_INFO, "class,load", "%s source: jrt:/%s", name, module_of_class(klass)->name->text);
        else
            log_line(LOG_INFO, "class,load", "%s source: %s", name, source);
    }
    if (listeners.class_loaded) listeners.class_loaded(t, klass);
}

static Class *build(Thread *t, const ClassPlan *plan, const ClassDefinition *definition, Class *draft) {
    if (draft && !class_drafts_take(draft, plan)) draft = NULL;
    Class *klass = !draft ? class_block_new(t, plan) : class_block_charge(t, draft) ? draft : NULL;
    if (!klass) return NULL;
    /* Loading may let other threads run, and nothing else keeps two from defining the same boot class. */
    Class *winner =
        plan->loader == boot_loader && definition->source_is_boot_path ? loader_find(boot_loader, plan->name) : NULL;
    if (winner || !complete(t, klass, definition, draft)) {
        if (draft) class_drafts_forget(); /* others may extend it */
        mirror_abandon(klass);
        class_block_free(klass);
        return winner;
    }
    class_block_publish(klass);
    announce(t, klass, definition);
    return t->exception ? NULL : klass;
}

static Symbol *hidden_name(const Symbol *name) {
    static uint64_t count;
    AUTO_FREE char *text = checked_format("%s+0x%016" PRIx64, name->text, 0x800000000 + 0x400 * ++count);
    return symbol_of(text);
}

static Class *define_checked(Thread *t, const ClassDefinition *definition, Bytes bytes, Bytes untransformed) {
    SCRATCH_ARENA(scratch);
    bool from_image = definition->from_image && bytes.data == definition->bytes.data;
    Class *draft = from_image && definition->source_is_boot_path ? class_drafts_find(definition->name) : NULL;
    if (from_image && definition->source_is_boot_path && !draft) fork_notes_add_class(definition->name);
    ClassFile file = draft ? draft->file : classfile_index(&scratch, bytes);
    SCOPED_SYMBOL declared_name = symbol_of_bytes(classfile_class_name(&file, file.this_class));
    if (!check_package(t, definition, declared_name)) return NULL;
    SCOPED_SYMBOL name = definition->hidden ? hidden_name(definition->name ? definition->name : declared_name)
                                            : symbol_retain(declared_name);
    ClassPlan plan = {.name = name,
                      .loader = definition->loader,
                      .holder = definition->loader,
                      .interfaces = ARENA_NEW(&scratch, Class *, file.interface_count),
                      .interface_count = file.interface_count,
                      .file = &file,
                      .untransformed = untransformed,
                      .from_image = from_image,
                      .vm_annotations = definition->vm_annotations || loader_is_privileged(definition->loader)};
    if (!load_supertypes(t, &plan)) return NULL;
    if (!definition->hidden || definition->strong) return build(t, &plan, definition, draft);
    plan.holder = loader_new_hidden_holder(plan.loader);
    Class *klass = build(t, &plan, definition, NULL);
    plan.holder->permanent = false;
    return klass;
}

Class *class_define(Thread *t, const ClassDefinition *definition) {
    HANDLE_SCOPE(t);
    handle_new(t, *definition->loader->object);
    ON_SCOPE_EXIT(rewriting_free) Rewriting rewriting = {0};
    if (listeners.class_bytes && !definition->hidden)
        listeners.class_bytes(t, definition->loader, definition->name, definition->protection_domain, definition->bytes,
                              &rewriting);
    Bytes bytes = rewriting.bytes.data ? rewriting.bytes : definition->bytes;
    bool trusted = definition->from_image && !rewriting.bytes.data && !options.verify_local;
    if (t->exception || (!trusted && !check_format(t, bytes, definition))) return NULL;
    return define_checked(t, definition, bytes, rewriting.untransformed);
}
