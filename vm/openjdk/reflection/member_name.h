/* member_name.h: fills in java.lang.invoke.MemberName. */
#pragma once

#include "vm/core/known.h"
#include "vm/core/thread.h"

/* Makes it stand for exactly this method, as a StackWalker's frames need. May GC. */
MUST_CHECK bool member_name_set_method(Thread *t, Handle member, Method *method);

/* MemberName.flags, above the modifiers. */
enum {
    MEMBER_IS_METHOD = 1 << 16,
    MEMBER_IS_CONSTRUCTOR = 1 << 17,
    MEMBER_IS_FIELD = 1 << 18,
    MEMBER_CALLER_SENSITIVE = 1 << 20,
    MEMBER_TRUSTED_FINAL = 1 << 21,
    MEMBER_KIND_SHIFT = 24,
};

static inline int32_t member_name_flags(const Object *member) { return FIELD(int32_t, member, known.member_flags); }
static inline ReferenceKind member_name_kind(const Object *member) {
    return member_name_flags(member) >> MEMBER_KIND_SHIFT & 15;
}

/* The method as a call through `named` reaches it: by selection if `selects` and the method can be overridden. */
MUST_CHECK bool member_name_set_call(Thread *t, Handle member, Method *method, const Class *named, bool selects);
void member_name_set_field(Object *member, const Field *field, bool is_setter);
/* Fills in the name and type of a resolved member, where they are missing. */
MUST_CHECK bool member_name_expand(Thread *t, Handle member);
