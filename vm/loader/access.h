/* access.h: who may use a class or a member (JVMS 5.4.4), and who may extend a class. The checks throw HotSpot's
 * IllegalAccessError or IncompatibleClassChangeError. */
#pragma once

#include "vm/core/thread.h"

static inline bool access_same_package(const Class *a, const Class *b) { return a->package == b->package; }

/* Whether it is one of the accessors that reflection makes, which are neither checked nor verified. */
bool access_is_unchecked(const Class *from);
/* `target` may be an array class. */
MUST_CHECK bool access_check_class(Thread *t, Class *from, Class *target);
/* `named` is the class that the reference names. */
MUST_CHECK bool access_check_field(Thread *t, Class *from, Class *named, const Field *field);
MUST_CHECK bool access_check_method(Thread *t, Class *from, Class *named, const Method *method);
/* For a class that is being defined and has no mirror yet: access to its direct supertypes, and sealing. */
MUST_CHECK bool access_check_supertypes(Thread *t, Class *klass);
