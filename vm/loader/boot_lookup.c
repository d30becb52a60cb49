#include "vm/loader/boot_lookup.h"

#include "vm/loader/class_init.h"
#include "vm/loader/loader.h"
#include "vm/loader/member_lookup.h"

Class *boot_lookup_class(Thread *t, const char *name, Class **cache) {
    SCOPED_SYMBOL symbol = symbol_of(name);
    Class *klass = loader_load(t, boot_loader, symbol);
    if (!klass || !class_initialize(t, klass)) return NULL;
    if (klass->state == CLASS_INITIALIZED) *cache = klass;
    return klass;
}

uint32_t boot_lookup_field(const Class *klass, const char *name) {
    SCOPED_SYMBOL symbol = symbol_of(name);
    const Field *field = lookup_field(klass, symbol, NULL);
    if (!field) fatal("this JDK's %s has no field %s", klass->name->text, name);
    return field->offset;
}

Method *boot_lookup_method(const Class *klass, const char *name, const char *descriptor) {
    SCOPED_SYMBOL name_symbol = symbol_of(name);
    SCOPED_SYMBOL descriptor_symbol = symbol_of(descriptor);
    Method *method = lookup_method(klass, name_symbol, descriptor_symbol);
    if (!method) fatal("this JDK's %s has no method %s%s", klass->name->text, name, descriptor);
    return method;
}
