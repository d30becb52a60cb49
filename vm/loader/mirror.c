#include "vm/loader/mirror.h"

#include "vm/loader/class_layout.h"
#include "vm/loader/module.h"
#include "vm/memory/heap.h"

bool mirror_create(Thread *t, Class *klass) {
    if (!klass->mirror) klass->mirror = roots_add(&klass->holder->roots, NULL);
    if (!known.Class) return true;
    BOOKKEEPING(t);
    class_layout_statics(klass);
    Object *mirror = heap_allocate(t, known.Class, klass->mirror_bytes);
    if (!mirror) return false;
    FIELD(uint32_t, mirror, known.class_vm_bytes) = klass->mirror_bytes;
    FIELD(LowPtr, mirror, known.class_vm_class) = low_from(klass);
    object_set_ref(mirror, known.class_loader, *klass->loader->object);
    object_set_ref(mirror, known.class_module, *module_of_class(klass)->object);
    if (klass->component) object_set_ref(mirror, known.class_component_type, class_mirror(klass->component));
    roots_store(&klass->holder->roots, klass->mirror, mirror);
    return true;
}

bool mirror_create_postponed(Thread *t) {
    FOR_EACH_CLASS (klass)
        if (!mirror_create(t, klass)) return false;
    return true;
}

void mirror_abandon(Class *klass) {
    if (!klass->mirror) return;
    if (class_mirror(klass)) FIELD(LowPtr, class_mirror(klass), known.class_vm_class) = 0;
    roots_remove(&klass->holder->roots, klass->mirror);
}
