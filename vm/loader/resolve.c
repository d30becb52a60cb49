#include "vm/loader/resolve.h"

#include "vm/classfile/descriptor.h"
#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/core/revision.h"
#include "vm/loader/access.h"
#include "vm/loader/constraints.h"
#include "vm/loader/loader.h"
#include "vm/loader/member_lookup.h"
#include "vm/loader/package_access.h"
#include "vm/memory/intern.h"
#include "vm/memory/java_string.h"

void resolve_remember_failure(Thread *t, Class *from, LowPtr *state) {
    if (!*state && object_is_instance(t->exception, known.LinkageError))
        *state = low_from(roots_add(&from->holder->roots, t->exception)) | 1;
}

bool resolve_throw_remembered(Thread *t, LowPtr state, bool with_cause) {
    Object *error = *(Object **)low_to(state - 1);
    if (object_class(error)->loader != boot_loader) return exception_set(t, error);
    HANDLE_SCOPE(t);
    Object *message = object_get_ref(error, known.throwable_message),
           *cause = object_get_ref(error, known.throwable_cause);
    AUTO_FREE char *text = message ? string_to_text(message) : NULL;
    upcalls.throw_new(t, object_class(error)->name->text, text,
                      handle_new(t, with_cause && cause != error ? cause : NULL));
    return false;
}

Class *resolve_class_if_done(const Class *from, uint16_t index) {
    return resolve_has_failed(from->constants[index]) ? NULL : low_to(from->constants[index]);
}

Class *resolve_class(Thread *t, Class *from, uint16_t index) {
    LowPtr *state = &from->constants[index];
    if (!*state) {
        Class *klass = loader_load(t, from->loader, class_name_at(from, index));
        if (!klass || !package_access_check(t, from, klass) || !access_check_class(t, from, klass)) {
            resolve_remember_failure(t, from, state);
            return NULL;
        }
        if (!*state) *state = low_from(klass);
    }
    if (resolve_has_failed(*state)) resolve_throw_remembered(t, *state, true);
    return resolve_class_if_done(from, index);
}

Field *resolve_field_in(Thread *t, Class *from, Class *owner, Symbol *name, Symbol *descriptor) {
    Field *field = lookup_field(owner, name, descriptor);
    if (!field) exception_throw(t, EXC_NoSuchFieldError, "%s", name->text);
    if (field && from && !(access_check_field(t, from, owner, field) && constraints_check_field(t, from, field)))
        return NULL;
    return field;
}

Field *resolve_field(Thread *t, Class *from, uint16_t index) {
    if (from->constants[index]) return low_to(from->constants[index]);
    MemberRef ref = classfile_member_ref(&from->file, index);
    Class *owner = resolve_class(t, from, ref.owner);
    if (!owner) return NULL;
    Field *field = resolve_field_in(t, class_original(from), owner, class_symbol(from, ref.name),
                                    class_symbol(from, ref.descriptor));
    if (field) from->constants[index] = low_from(field);
    return field;
}

static bool check_owner_kind(Thread *t, const Class *owner, bool as_interface) {
    if (class_is_interface(owner) == as_interface) return true;
    AUTO_FREE char *name = class_external_name(owner);
    return exception_throw(t, EXC_IncompatibleClassChangeError, "Found %s %s, but %s was expected",
                           as_interface ? "class" : "interface", name, as_interface ? "interface" : "class");
}

static bool check_constructor_owner(Thread *t, const Class *named, const Method *method) {
    if (!method_is_constructor(method) || method->owner == named) return true;
    AUTO_FREE char *name = class_external_name(named);
    AUTO_FREE char *constructor = descriptor_source_method(method->descriptor->text, NULL, method->name->text);
    return exception_throw(t, EXC_NoSuchMethodError, "%s: method '%s' not found", name, constructor);
}

Method *resolve_method_in(Thread *t, Class *from, Class *owner, Symbol *name, Symbol *descriptor, bool as_interface) {
    if (!check_owner_kind(t, owner, as_interface)) return NULL;
    Method *method = lookup_method(owner, name, descriptor);
    if (!method) {
        AUTO_FREE char *text = method_external_name(owner, name, descriptor);
        exception_throw(t, EXC_NoSuchMethodError, "'%s'", text);
        return NULL;
    }
    if (from && !(access_check_method(t, from, owner, method) && constraints_check_method(t, from, owner, method)))
        return NULL;
    return check_constructor_owner(t, owner, method) ? method : NULL;
}

bool resolve_check_static(Thread *t, const Class *named, const Method *method, bool wants_static) {
    if (method_is_static(method) == wants_static) return true;
    AUTO_FREE char *name = method_external_name(method->owner, method->name, method->descriptor);
    const char *expectation = wants_static                ? "Expected static"
                              : class_is_interface(named) ? "Expected instance not static"
                                                          : "Expecting non-static";
    return exception_throw(t, EXC_IncompatibleClassChangeError, "%s method '%s'", expectation, name);
}

Method *resolve_method(Thread *t, Class *from, uint16_t index) {
    if (from->constants[index]) return low_to(from->constants[index]);
    MemberRef ref = classfile_member_ref(&from->file, index);
    Class *owner = resolve_class(t, from, ref.owner);
    if (!owner) return NULL;
    Method *method = resolve_method_in(t, class_original(from), owner, class_symbol(from, ref.name),
                                       class_symbol(from, ref.descriptor),
                                       classfile_tag(&from->file, index) == CONSTANT_INTERFACE_METHOD);
    if (method) from->constants[index] = low_from(method);
    return method;
}

Object **resolve_string(Thread *t, Class *from, uint16_t index) {
    if (!from->constants[index]) {
        BOOKKEEPING(t);
        Bytes text = classfile_utf8(&from->file, classfile_text_index(&from->file, index));
        Object *string = intern_utf8(t, (const char *)text.data, text.length);
        if (!string) return NULL;
        from->constants[index] = low_from(roots_add(&from->holder->roots, string));
    }
    return low_to(from->constants[index]);
}
