#include "vm/loader/loader.h"

#include "vm/classfile/descriptor.h"
#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/core/options.h"
#include "vm/loader/array_class.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/class_define.h"
#include "vm/loader/class_path.h"
#include "vm/loader/constraints.h"
#include "vm/loader/jimage.h"
#include "vm/loader/member_lookup.h"
#include "vm/loader/module.h"
#include "vm/loader/module_describe.h"
#include "vm/memory/java_string.h"
#include "vm/threads/monitor.h"

#include <string.h>

#define PLATFORM_LOADER SYMBOL("jdk/internal/loader/ClassLoaders$PlatformClassLoader")

static Loader *loader_new(Object *class_loader, bool permanent) {
    Loader *loader = lowmem_alloc(sizeof *loader);
    loader->object = roots_add(&loader->roots, class_loader);
    loader->permanent = permanent;
    loader->next = loaders;
    loaders = loader;
    return loader;
}

void loader_init(void) { boot_loader = loader_new(NULL, true); }

Loader *loader_of(Object *class_loader) {
    if (!class_loader) return boot_loader;
    Loader *loader = class_loader_peek(class_loader);
    if (loader) return loader;
    const Class *klass = object_class(class_loader);
    bool builtin =
        klass->loader == boot_loader &&
        (klass->name == SYMBOL("jdk/internal/loader/ClassLoaders$AppClassLoader") || klass->name == PLATFORM_LOADER);
    loader = loader_new(class_loader, builtin);
    FIELD(LowPtr, class_loader, known.loader_vm_loader) = low_from(loader);
    return loader;
}

Loader *loader_system(void) {
    return loader_of(object_get_ref(class_mirror(known.ClassLoader), BOOT_FIELD(known.ClassLoader, "scl")));
}

bool loader_is_privileged(const Loader *loader) {
    return loader == boot_loader || (loader->permanent && object_class(*loader->object)->name == PLATFORM_LOADER);
}

bool loader_has_lenient_names(const Loader *loader) {
    return loader_is_privileged(loader) ? !options.verify_local : !options.verify_remote;
}

Loader *loader_new_hidden_holder(const Loader *loader) {
    Loader *holder = loader_new(*loader->object, true);
    holder->holds_one_hidden_class = true;
    return holder;
}

void loader_depend_on(Loader *holder, const Class *klass) {
    if (klass->holder != holder && !klass->holder->permanent) roots_add(&holder->roots, class_mirror(klass));
}

bool loader_record(Thread *t, Loader *loader, Class *klass) {
    Class *earlier = map_get(&loader->dictionary, MAP_KEY(klass->name));
    if (earlier == klass) return true;
    if (earlier) {
        AUTO_FREE char *loader_name = module_describe_loader(loader);
        AUTO_FREE char *name = class_external_name(klass);
        AUTO_FREE char *place = module_describe_class_and_parent(earlier);
        return exception_throw(t, EXC_LinkageError, "loader %s attempted duplicate %s definition for %s. (%s)",
                               loader_name, class_kind(klass), name, place);
    }
    if (!constraints_check_record(t, loader, klass)) return false;
    map_put(&loader->dictionary, MAP_KEY(klass->name), klass);
    loader_depend_on(loader, klass);
    return true;
}

/* An array's name, taken apart. `dimensions` is 0 if the name is malformed. */
typedef struct {
    size_t dimensions;
    Class *primitive;
    const char *element;
    size_t element_length;
} ArrayName;

static ArrayName split_array_name(const Symbol *name) {
    size_t dimensions = strspn(name->text, "["), rest = name->length - dimensions;
    const char *element = name->text + dimensions;
    if (dimensions > MAX_ARRAY_DIMENSIONS) return (ArrayName){0};
    if (rest == 1 && *element != 'V' && type_primitive_name(*element))
        return (ArrayName){.dimensions = dimensions, .primitive = known.primitives[(uint8_t)*element]};
    if (rest < 3 || element[0] != 'L' || element[1] == '[' || element[rest - 1] != ';') return (ArrayName){0};
    return (ArrayName){.dimensions = dimensions, .element = element + 1, .element_length = rest - 2};
}

Class *loader_find(const Loader *loader, const Symbol *name) {
    if (name->text[0] != '[') return map_get(&loader->dictionary, MAP_KEY(name));
    ArrayName array = split_array_name(name);
    const Symbol *element = array.element ? symbol_find(array.element, array.element_length) : NULL;
    Class *klass = element ? loader_find(loader, element) : array.primitive;
    while (klass && array.dimensions--) klass = klass->array_class;
    return klass;
}

static Class *load_from_boot_path(Thread *t, Symbol *name) {
    ClassDefinition definition = {.name = name, .loader = boot_loader, .source_is_boot_path = true};
    const Module *module = module_for_boot_class(name);
    definition.bytes = module ? class_path_read_patch(module->name, name, &definition.source)
                              : class_path_read_appended(name, &definition.source);
    AUTO_FREE const uint8_t *owned_bytes = definition.bytes.data;
    definition.in_boot_module = module;
    if (module && !owned_bytes) {
        definition.bytes = jimage_find_class(module->name, name);
        definition.from_image = true;
    }
    return definition.bytes.data ? class_define(t, &definition) : NULL;
}

static Class *call_load_class(Thread *t, Loader *loader, const Symbol *name) {
    AUTO_FREE char *dotted = name_with_dots(checked_strdup(name->text));
    Object *argument;
    {
        BOOKKEEPING(t);
        if (!(argument = string_from_text(t, dotted))) return NULL;
    }
    Method *load_class = lookup_select(t, object_class(*loader->object), known.load_class);
    Value result;
    if (!java_call(t, load_class, ARGUMENTS(REF_VALUE(*loader->object), REF_VALUE(argument)), &result)) return NULL;
    Class *klass = result.l ? mirror_class(result.l) : NULL;
    if (!klass || klass->name != name || class_is_primitive(klass)) return NULL;
    handle_new(t, result.l); /* nothing else need keep it alive until it is recorded */
    return loader_record(t, loader, klass) ? klass : NULL;
}

/* A loader that is not parallel-capable counts on the VM to hold its lock. */
static Class *load_through_class_loader(Thread *t, Loader *loader, const Symbol *name) {
    HANDLE_SCOPE(t);
    Handle object = handle_new(t, *loader->object);
    bool locks = !object_get_ref(handle_get(object), known.loader_parallel_locks);
    if (locks) monitor_enter(t, handle_get(object), NULL);
    Class *klass = loader_find(loader, name);
    if (!klass) klass = call_load_class(t, loader, name);
    if (locks) monitor_exit(t, handle_get(object));
    return klass;
}

/* NULL with nothing pending if the loader has no such class and did not say so itself. */
static Class *load(Thread *t, Loader *loader, Symbol *name) {
    Class *klass = loader_find(loader, name);
    if (klass) return klass;
    if (name->text[0] != '[')
        return loader == boot_loader ? load_from_boot_path(t, name) : load_through_class_loader(t, loader, name);
    ArrayName array = split_array_name(name);
    SCOPED_SYMBOL element = array.element ? symbol_intern(array.element, array.element_length) : NULL;
    klass = element ? load(t, loader, element) : array.primitive;
    while (klass && array.dimensions--) klass = array_class_of(t, klass);
    return klass;
}

Class *loader_load_boot_if_present(Thread *t, Symbol *name) { return load(t, boot_loader, name); }

Class *loader_load_by_name(Thread *t, Loader *loader, Symbol *name) {
    Class *klass = load(t, loader, name);
    if (!klass && !t->exception) exception_throw(t, EXC_ClassNotFoundException, "%s", name->text);
    return klass;
}

Class *loader_load(Thread *t, Loader *loader, Symbol *name) {
    Class *klass = load(t, loader, name);
    if (!klass && (!t->exception || exception_pending_is(t, EXC_ClassNotFoundException)))
        exception_wrap(t, EXC_NoClassDefFoundError, name->text);
    return klass;
}

Class *loader_load_descriptor(Thread *t, Loader *loader, const char *descriptor) {
    if (descriptor_type(descriptor) != 'L') return known.primitives[(uint8_t)*descriptor];
    size_t length = descriptor_skip(descriptor) - descriptor;
    SCOPED_SYMBOL name =
        *descriptor == 'L' ? symbol_intern(descriptor + 1, length - 2) : symbol_intern(descriptor, length);
    return loader_load(t, loader, name);
}
