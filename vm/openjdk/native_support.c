#include "vm/openjdk/native_support.h"

#include "vm/loader/array_class.h"
#include "vm/memory/heap.h"
#include "vm/memory/intern.h"
#include "vm/memory/java_string.h"

#include <dlfcn.h>
#include <string.h>

Handle native_new_object(Thread *t, const Class *klass) { return klass ? handle_new(t, object_new(t, klass)) : NULL; }

Handle native_new_array(Thread *t, Class *component, int32_t length) {
    Class *array_class = component ? array_class_of(t, component) : NULL;
    return array_class ? handle_new(t, array_new(t, array_class, length)) : NULL;
}

Object *native_class_array(Thread *t, Class *const *classes, size_t count) {
    HANDLE_SCOPE(t);
    Object *array = handle_get(native_new_array(t, known.Class, (int32_t)count));
    for (size_t i = 0; array && i < count; i++) array_set_ref(array, (int32_t)i, class_mirror(classes[i]));
    return array;
}

Handle native_take_class_list(Thread *t, ClassList *list) {
    Object *array = t->exception ? NULL : native_class_array(t, list->items, list->count);
    VEC_FREE(*list);
    return handle_new(t, array);
}

Object *native_intern_symbol(Thread *t, const Symbol *symbol) {
    return symbol ? intern_utf8(t, symbol->text, symbol->length) : NULL;
}

Object *native_utf8_string(Thread *t, const Class *klass, uint16_t utf8_index) {
    Bytes text = classfile_utf8(&klass->file, utf8_index);
    return string_from_utf8(t, (const char *)text.data, text.length);
}

Object *native_platform_string(Thread *t, const char *text) {
    if (string_text_is_ascii(text, strlen(text))) return string_from_text(t, text);
    static Handle (*decode)(Thread *, const char *);
    if (!decode) decode = dlsym(dlopen("libjava.so", RTLD_LAZY | RTLD_NOLOAD), "JNU_NewStringPlatform");
    HANDLE_SCOPE(t);
    return handle_get(decode(t, text));
}

Object *native_attribute_bytes(Thread *t, const Class *klass, uint32_t attributes, const char *name) {
    Bytes body = classfile_attribute(&klass->file, attributes, name);
    return body.data ? array_from_bytes(t, body) : NULL;
}

Object *native_generic_signature(Thread *t, const Class *klass, uint32_t attributes) {
    Bytes body = classfile_attribute(&klass->file, attributes, "Signature");
    return body.data ? native_utf8_string(t, klass, read_u2(body.data)) : NULL;
}

void native_do_nothing(Thread *t, Handle receiver) {}
