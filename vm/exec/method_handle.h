/* method_handle.h: what the interpreter reads of java.lang.invoke's objects. */
#pragma once

#include "vm/core/known.h"
#include "vm/core/thread.h"

/* The method of a resolved MemberName. */
static inline Method *member_name_method(const Object *member) {
    return low_to(FIELD(LowPtr, object_get_ref(member, known.member_method), known.resolved_vm_method));
}

/* The method that invokeBasic runs. */
static inline Method *method_handle_entry(const Object *handle) {
    return member_name_method(object_get_ref(object_get_ref(handle, known.handle_form), known.form_vmentry));
}

/* True for linkToVirtual and linkToInterface; false for linkToStatic and linkToSpecial. */
static inline bool method_handle_linker_selects(const Method *linker) {
    return linker->name->text[sizeof "linkTo" - 1] != 'S';
}
