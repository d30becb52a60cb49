/* member_lookup.h: finds inherited members, and selects the method that a receiver runs (JVMS 5.4.3 and 5.4.6). */
#pragma once

#include "vm/core/thread.h"

/* In the class and its supertypes, with no access check. NULL if there is none; nothing is thrown. */
Field *lookup_field(const Class *klass, const Symbol *name, const Symbol *descriptor);
Method *lookup_method(const Class *klass, const Symbol *name, const Symbol *descriptor);

/* What a call of an interface's method would select, whatever its access. NULL if default methods conflict. */
Method *lookup_implementation(const Class *klass, const Method *declared);

/* What a virtual or interface call of `method` runs. Throws if the receiver's class does not implement the interface
 * or inherits conflicting defaults. An abstract result throws AbstractMethodError when it is called. */
Method *lookup_select(Thread *t, Class *receiver_class, Method *method);
/* What invokespecial runs, starting at this class or interface. */
Method *lookup_select_special(Thread *t, Class *start, Method *method);
/* For a call of `resolved` that selected an abstract method. Always false. */
bool lookup_throw_abstract(Thread *t, const Class *receiver_class, const Method *resolved, const Method *selected);
/* Selections are cached by address, so unloading must call this. */
void lookup_forget_selections(void);

/* The latest selections of interface methods, for the interpreter to try first. */
typedef struct {
    uint64_t key;
    Method *selected;
} Selection;

enum { SELECTION_CACHE_SIZE = 4096 };
SHARED Selection selection_cache[SELECTION_CACHE_SIZE];

static inline uint64_t selection_key(LowPtr receiver_class, LowPtr method) {
    return (uint64_t)method << 32 | receiver_class;
}
static inline Selection *selection_slot(LowPtr receiver_class, LowPtr method) {
    return &selection_cache[(receiver_class ^ method) / sizeof(Selection) % SELECTION_CACHE_SIZE];
}

/* Whether a virtual call of this method can only run the method itself. */
static inline bool lookup_is_final(const Method *method) {
    return method->access & (ACC_PRIVATE | ACC_FINAL | ACC_STATIC) || method->owner->access & ACC_FINAL;
}

bool lookup_throw_not_implemented(Thread *t, const Class *receiver_class, const Class *interface); /* always false */
