/* native_support.h: the small steps that natives share when they read mirrors and build their results. */
#pragma once

#include "vm/base/vec.h"
#include "vm/core/known.h"
#include "vm/core/thread.h"

static inline Class *class_of_handle(Handle mirror) { return mirror_class(handle_get(mirror)); }
static inline Handle handle_of_class(Thread *t, const Class *klass) {
    return klass ? handle_new(t, class_mirror(klass)) : NULL;
}

/* `value` may be a call that may GC. These store nothing, and return false, if it left an exception pending. */
static inline bool native_set_field(Thread *t, Handle object, uint32_t offset, const Object *value) {
    if (t->exception) return false;
    object_set_ref(handle_get(object), offset, value);
    return true;
}
static inline bool native_set_element(Thread *t, Handle array, int32_t index, const Object *value) {
    if (t->exception) return false;
    array_set_ref(handle_get(array), index, value);
    return true;
}

/* `klass` or `component` may be NULL with an exception pending, which is then passed on. */
Handle native_new_object(Thread *t, const Class *klass);
Handle native_new_array(Thread *t, Class *component, int32_t length);
/* A Class[]. The caller keeps the classes alive. */
Object *native_class_array(Thread *t, Class *const *classes, size_t count);

typedef VEC(Class *) ClassList;
/* The same, and frees the list. NULL if an exception is pending already. */
Handle native_take_class_list(Thread *t, ClassList *list);

Object *native_intern_symbol(Thread *t, const Symbol *symbol); /* NULL for NULL */
Object *native_utf8_string(Thread *t, const Class *klass, uint16_t utf8_index);
/* Text from the command line or the environment, which is in the locale's encoding. */
Object *native_platform_string(Thread *t, const char *text);

#define ANNOTATIONS "RuntimeVisibleAnnotations"
#define TYPE_ANNOTATIONS "RuntimeVisibleTypeAnnotations"
/* These read an attribute table in the class's file. They give NULL, with nothing pending, if it has no such one. */
Object *native_attribute_bytes(Thread *t, const Class *klass, uint32_t attributes, const char *name);
Object *native_generic_signature(Thread *t, const Class *klass, uint32_t attributes);

/* For a registerNatives whose methods the VM binds itself. */
void native_do_nothing(Thread *t, Handle receiver);
