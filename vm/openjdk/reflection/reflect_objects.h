/* reflect_objects.h: between the VM's members and java.lang.reflect's objects. */
#pragma once

#include "vm/core/thread.h"

Object *reflect_new_method(Thread *t, Method *method); /* a Method or a Constructor */
Object *reflect_new_field(Thread *t, Field *field);
/* The Class of the type at the start of a descriptor, as `owner` sees it. */
Object *reflect_type_mirror(Thread *t, const Class *owner, const char *descriptor);
Method *reflect_method_of(const Object *method_or_constructor);
Field *reflect_field_of(const Object *field);
/* A final field that not even setAccessible makes writable. */
bool reflect_field_is_trusted_final(const Field *field);
