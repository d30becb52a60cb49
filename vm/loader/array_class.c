#include "vm/loader/array_class.h"

#include "vm/classfile/descriptor.h"
#include "vm/core/known.h"
#include "vm/loader/class_block.h"
#include "vm/loader/mirror.h"

static Class *finish(Thread *t, Class *klass) {
    klass->state = CLASS_INITIALIZED;
    if (!mirror_create(t, klass)) {
        mirror_abandon(klass);
        class_block_free(klass);
        return NULL;
    }
    class_block_publish(klass);
    return klass;
}

static Symbol *array_name(const Class *component) {
    const char *name = component->name->text;
    AUTO_FREE char *text = class_is_primitive(component) ? checked_format("[%c", component->type)
                           : class_is_array(component)   ? checked_format("[%s", name)
                                                         : checked_format("[L%s;", name);
    return symbol_of(text);
}

Class *array_class_of(Thread *t, Class *component) {
    if (component->array_class) return component->array_class;
    HANDLE_SCOPE(t);
    handle_new(t, class_mirror(component));
    SCOPED_SYMBOL name = array_name(component);
    ClassPlan plan = {.name = name,
                      .loader = component->loader,
                      .holder = component->holder,
                      .super = known.Object,
                      .interfaces = (Class *[]){known.Cloneable, known.Serializable},
                      .interface_count = 2,
                      .from_image = component->from_image};
    Class *klass = class_block_new(t, &plan);
    if (!klass) return NULL;
    klass->layout = class_is_primitive(component) ? LAYOUT_PRIMITIVE_ARRAY : LAYOUT_REFERENCE_ARRAY;
    klass->element_shift = __builtin_ctz(type_size(component->type));
    klass->access = (component->access & ACC_PUBLIC) | ACC_FINAL | ACC_ABSTRACT;
    klass->component = component;
    klass->package = component->package;
    return component->array_class = finish(t, klass);
}

Class *primitive_class_new(Thread *t, char type) {
    SCOPED_SYMBOL name = symbol_of(type_primitive_name(type));
    Class *klass = class_block_new(
        t, &(ClassPlan){.name = name, .loader = boot_loader, .holder = boot_loader, .from_image = true});
    if (!klass) return NULL;
    klass->layout = LAYOUT_PRIMITIVE;
    klass->type = type;
    klass->access = ACC_PUBLIC | ACC_FINAL | ACC_ABSTRACT;
    return finish(t, klass);
}
