#include "vm/openjdk/reflection/member_name.h"

#include "vm/core/exception.h"
#include "vm/exec/method_handle.h"
#include "vm/loader/member_lookup.h"
#include "vm/memory/heap.h"
#include "vm/openjdk/native_support.h"
#include "vm/openjdk/reflection/reflect_objects.h"

static ReferenceKind kind_of_call(const Method *method, const Class *named, bool selects) {
    if (method_is_static(method)) return REF_INVOKE_STATIC;
    if (!selects || lookup_is_final(method) || method_is_constructor(method)) return REF_INVOKE_SPECIAL;
    return class_is_interface(named) && class_is_interface(method->owner) ? REF_INVOKE_INTERFACE : REF_INVOKE_VIRTUAL;
}

static int32_t flags_of_method(const Method *method, ReferenceKind kind) {
    /* A signature-polymorphic method stands here for one of its signatures, which takes no array. */
    int32_t flags = method->access & METHOD_MODIFIERS & ~(method->flags & METHOD_POLYMORPHIC ? ACC_VARARGS : 0);
    if (method->flags & METHOD_CALLER_SENSITIVE) flags |= MEMBER_CALLER_SENSITIVE;
    return flags | (method_is_constructor(method) ? MEMBER_IS_CONSTRUCTOR : MEMBER_IS_METHOD) |
           (int32_t)kind << MEMBER_KIND_SHIFT;
}

bool member_name_set_call(Thread *t, Handle member, Method *method, const Class *named, bool selects) {
    Object *resolved = object_new(t, known.ResolvedMethodName);
    if (!resolved) return false;
    FIELD(LowPtr, resolved, known.resolved_vm_method) = low_from(method);
    object_set_ref(resolved, known.resolved_vm_holder, class_mirror(method->owner));

    ReferenceKind kind = kind_of_call(method, named, selects);
    /* A virtual call needs a class, even where the method comes from an interface. */
    const Class *owner = kind == REF_INVOKE_VIRTUAL && class_is_interface(method->owner) ? named : method->owner;
    Object *object = handle_get(member);
    object_set_ref(object, known.member_method, resolved);
    object_set_ref(object, known.member_class, class_mirror(owner));
    FIELD(int32_t, object, known.member_flags) = flags_of_method(method, kind);
    FIELD(int64_t, object, known.member_vm_index) =
        kind == REF_INVOKE_VIRTUAL || kind == REF_INVOKE_INTERFACE ? MAX(method->vtable_index, 0) : -1;
    return true;
}

bool member_name_set_method(Thread *t, Handle member, Method *method) {
    return member_name_set_call(t, member, method, method->owner, true);
}

void member_name_set_field(Object *member, const Field *field, bool is_setter) {
    ReferenceKind kind =
        (field->access & ACC_STATIC ? REF_GET_STATIC : REF_GET_FIELD) + (is_setter ? REF_PUT_FIELD - REF_GET_FIELD : 0);
    int32_t flags = (field->access & FIELD_MODIFIERS) | MEMBER_IS_FIELD | (int32_t)kind << MEMBER_KIND_SHIFT;
    FIELD(int32_t, member, known.member_flags) =
        flags | (reflect_field_is_trusted_final(field) ? MEMBER_TRUSTED_FINAL : 0);
    FIELD(int64_t, member, known.member_vm_index) = field->offset;
    object_set_ref(member, known.member_class, class_mirror(field->owner));
}

static const Field *field_of(const Object *member) {
    const Class *owner = mirror_class(object_get_ref(member, known.member_class));
    for (const Field *field = owner->fields; field < owner->fields + owner->file.field_count; field++)
        if (field->offset == FIELD(int64_t, member, known.member_vm_index) &&
            !((field->access ^ member_name_flags(member)) & ACC_STATIC))
            return field;
    return NULL;
}

static bool fill_if_missing(Thread *t, Handle member, uint32_t offset, const Symbol *text) {
    return object_get_ref(handle_get(member), offset) ||
           native_set_field(t, member, offset, native_intern_symbol(t, text));
}

bool member_name_expand(Thread *t, Handle member) {
    const Object *object = handle_get(member);
    const Method *method = object_get_ref(object, known.member_method) ? member_name_method(object) : NULL;
    const Field *field = member_name_flags(object) & MEMBER_IS_FIELD ? field_of(object) : NULL;
    if (!method && !field) return exception_throw(t, EXC_InternalError, "nothing to expand");
    return fill_if_missing(t, member, known.member_name, method ? method->name : field->name) &&
           fill_if_missing(t, member, known.member_type, method ? method->descriptor : field->descriptor);
}
