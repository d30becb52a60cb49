/* call.h: calls from C into Java. Use java_call for a method that needs no selection. */
#pragma once

#include "vm/core/hooks.h"

MUST_CHECK bool call_method(Thread *t, Method *method, const Value *arguments, Value *result);
/* Selects by the receiver, which must not be null. */
MUST_CHECK bool call_virtual(Thread *t, Method *method, const Value *arguments, Value *result);
/* Initialises the constructor's class, allocates, and constructs. `arguments` leaves the receiver out. */
Object *call_constructor(Thread *t, Method *constructor, const Value *arguments);
