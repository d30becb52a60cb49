#include "vm/core/class.h"

#include "vm/classfile/descriptor.h"

#include <string.h>

Loader *loaders, *boot_loader;

bool loader_is_for_reflection(const Loader *loader) {
    const Object *object = *loader->object;
    return object && object_class(object)->name == SYMBOL("jdk/internal/reflect/DelegatingClassLoader");
}

static bool has_secondary_supertype(Class *sub, const Class *super) {
    if (class_is_array(super)) return class_is_array(sub) && class_is_subtype(sub->component, super->component);
    for (uint32_t i = 0; i < sub->interface_count; i++)
        if (sub->interfaces[i] == super) return true;
    if (class_is_interface(super)) return sub == super;
    while (sub && sub != super) sub = sub->super;
    return sub;
}

bool class_is_secondary_subtype(Class *sub, const Class *super) {
    if (!has_secondary_supertype(sub, super)) return false;
    sub->display[DISPLAY_DEPTH] = low_from(super);
    return true;
}

Class *class_element(Class *klass) {
    while (klass->component) klass = klass->component;
    return klass;
}

Symbol *class_symbol(const Class *klass, uint16_t index) {
    if (!klass->constants[index]) {
        Symbol *symbol = symbol_of_bytes(classfile_utf8(&klass->file, index));
        if (klass->holder == boot_loader) symbol_pin(symbol);
        klass->constants[index] = low_from(symbol);
    }
    return low_to(klass->constants[index]);
}

Symbol *class_name_at(const Class *klass, uint16_t index) {
    return class_symbol(klass, classfile_text_index(&klass->file, index));
}

Bytes class_attribute(const Class *klass, const char *name) {
    return classfile_attribute(&klass->file, klass->file.attributes, name);
}

Symbol *class_source_file(const Class *klass) {
    Bytes attribute = class_attribute(klass, "SourceFile");
    return attribute.data ? class_symbol(klass, read_u2(attribute.data)) : NULL;
}

CodeAttribute method_bytecode(const Method *method) { return classfile_code(&method->owner->file, method->attributes); }

int32_t method_line_number(const Method *method, int32_t bci) {
    if (method->access & ACC_NATIVE) return -2;
    CodeAttribute code = method_bytecode(method);
    return classfile_line_number(&method->owner->file, &code, MAX(bci, 0));
}

bool method_is_constructor(const Method *method) { return method->name == SYMBOL("<init>"); }

/* Outside the VM, a slash sets off the number of a hidden class. */
static char *with_hidden_suffix(char *name, const Class *klass) {
    if (class_element((Class *)klass)->hidden) *strrchr(name, '+') = '/';
    return name;
}

char *class_external_name(const Class *klass) {
    char *name = checked_strdup(klass->name->text);
    name_with_dots(name);
    return with_hidden_suffix(name, klass);
}

char *class_source_name(const Class *klass) {
    if (!class_is_array(klass)) return class_external_name(klass);
    return with_hidden_suffix(descriptor_source_type(klass->name->text), klass);
}

char *method_external_name(const Class *owner, const Symbol *name, const Symbol *descriptor) {
    AUTO_FREE char *owner_name = class_external_name(owner);
    return descriptor_source_method(descriptor->text, owner_name, name->text);
}
