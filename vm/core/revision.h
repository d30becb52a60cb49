/* revision.h: the later class files of a class that an agent has redefined. Only methods' bodies come from them.
 * R1. A Class and its members never change, so whatever names them, or is reading its constants, stays valid.
 * R2. A revision is a Class of its own that shares the original's mirror. It has no instances and no loader lists it.
 * R3. A call names the original's method, whose Code is translated from the newest revision's. So only a frame leads
 *     to a revision or its methods, and code that needs a frame's class by identity asks for the original.
 * R4. When a body is replaced by one that is not equivalent, its Code gets an obsolete copy of its Method. */
#pragma once

#include "vm/core/class.h"

static inline Class *class_original(Class *klass) { return unlikely(klass->original) ? klass->original : klass; }

static inline Class *class_newest(Class *klass) {
    Class *original = class_original(klass);
    return unlikely(original->revision) ? original->revision : original;
}

static inline bool method_is_obsolete(const Method *method) { return method->flags & METHOD_OBSOLETE; }

/* The same method in another version of its class. An obsolete one has no other. */
static inline Method *method_in_version(const Method *method, const Class *version) {
    if (likely(version == method->owner) || method_is_obsolete(method)) return (Method *)method;
    return class_declared_method(version, method->name, method->descriptor);
}

/* The one that calls, reflection and agents name. */
static inline Method *method_original(const Method *method) {
    return method_in_version(method, class_original(method->owner));
}

/* The one with the bytecode that a new call runs. */
static inline Method *method_newest(const Method *method) {
    return method_in_version(method, method->access & ACC_NATIVE ? method->owner : class_newest(method->owner));
}
