/* member_lookup.h: finds inherited members, and selects the method that a receiver runs (JVMS 5.4.3 and 5.4.6). */
#pragma once

#include "vm/core/thread.h"

/* In the class and its supertypes, with no access check. NULL if there is none; nothing is thrown. */
Field *lookup_field(const Class *klass, const Symbol *name, const Symbol *descriptor);
Method *lookup_method(const Class *klass, const Symbol *name, const Symbol *descriptor);

/* What a virtual or interface call of `method` runs. Throws if the receiver's class does not implement the interface
 * or inherits conflicting defaults. An abstract result throws AbstractMethodError when it is called. */
Method *lookup_select(Thread *t, Class *receiver_class, Method *method);
/* What invokespecial runs, starting at this class or interface. */
Method *lookup_select_special(Thread *t, Class *start, Method *method);
/* Selections are cached by address, so unloading must call this. */
void lookup_forget_selections(void);
