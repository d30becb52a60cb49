/* resolve.h: turns a class's symbolic references into classes, members and strings (JVMS 5.4.3), once each. */
#pragma once

#include "vm/classfile/opcodes.h"
#include "vm/core/thread.h"

Class *resolve_class(Thread *t, Class *from, uint16_t index);
Class *resolve_class_if_done(const Class *from, uint16_t index); /* NULL if not yet; never throws */
Field *resolve_field(Thread *t, Class *from, uint16_t index);
Method *resolve_method(Thread *t, Class *from, uint16_t index);
Object **resolve_string(Thread *t, Class *from, uint16_t index); /* a slot in the holder's roots */

/* By name, with the access checks and loader constraints of `from` unless that is NULL. */
Field *resolve_field_in(Thread *t, Class *from, Class *owner, Symbol *name, Symbol *descriptor);
Method *resolve_method_in(Thread *t, Class *from, Class *owner, Symbol *name, Symbol *descriptor, bool as_interface);
/* Throws IncompatibleClassChangeError unless the method is static exactly if the call is. */
MUST_CHECK bool resolve_check_static(Thread *t, const Class *named, const Method *method, bool wants_static);

/* A resolution that failed with a LinkageError must fail the same way again. `state` is the constant's entry in
 * Class.constants, or a call site's own word. */
void resolve_remember_failure(Thread *t, Class *from, LowPtr *state);
static inline bool resolve_has_failed(LowPtr state) { return state & 1; }
/* Always false. HotSpot keeps the cause of a constant's failure, but not of a call site's. */
bool resolve_throw_remembered(Thread *t, LowPtr state, bool with_cause);
