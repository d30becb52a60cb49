#include "vm/loader/vtable.h"

#include "vm/core/exception.h"
#include "vm/loader/access.h"

static bool is_virtual(const Method *method) {
    return !(method->access & (ACC_STATIC | ACC_PRIVATE)) && !method_is_constructor(method);
}

static bool is_package_private(const Method *method) { return !(method->access & (ACC_PUBLIC | ACC_PROTECTED)); }

/* The method at this index that `klass` can override: the latest or, since Java 7, an earlier one behind it. */
static const Method *overridable_at(const Class *klass, uint32_t index) {
    for (const Class *super = klass->super; super && index < super->vtable_length; super = super->super) {
        const Method *method = low_to(super->vtable[index]);
        if (!is_package_private(method) || access_same_package(method->owner, klass)) return method;
        if (klass->file.major < JAVA_7) break;
    }
    return NULL;
}

static bool refuse_final(Thread *t, const Class *klass, const Method *overridden) {
    AUTO_FREE char *name = class_external_name(klass);
    AUTO_FREE char *owner = class_external_name(overridden->owner);
    return exception_throw(t, EXC_IncompatibleClassChangeError, "class %s overrides final method %s.%s%s", name, owner,
                           overridden->name->text, overridden->descriptor->text);
}

static bool override(Thread *t, Class *klass, uint32_t index) {
    const Method *inherited = low_to(klass->super->vtable[index]);
    Method *method = class_declared_method(klass, inherited->name, inherited->descriptor);
    if (!method || !is_virtual(method) || !(inherited = overridable_at(klass, index))) return true;
    if (inherited->access & ACC_FINAL) return refuse_final(t, klass, inherited);
    if (class_is_interface(klass)) return true;
    klass->vtable[index] = low_from(method);
    /* A method that narrows the access gets an index of its own, since fewer classes can override it than this one. */
    if (!is_package_private(method) || is_package_private(inherited)) method->vtable_index = (int32_t)index;
    return true;
}

static bool is_empty(const Method *method) { return method_bytecode(method).length == 1; }

bool vtable_build(Thread *t, Class *klass) {
    for (uint32_t index = 0; klass->super && index < klass->super->vtable_length; index++)
        if (!override(t, klass, index)) return false;
    if (class_is_interface(klass)) return true;
    for (Method *method = klass->methods; method < klass->methods + klass->file.method_count; method++) {
        if (!is_virtual(method)) continue;
        if (method->vtable_index == NO_VTABLE_INDEX) {
            method->vtable_index = (int32_t)klass->vtable_length;
            klass->vtable[klass->vtable_length++] = low_from(method);
        }
        if (method->name == SYMBOL("finalize") && method->descriptor == SYMBOL("()V"))
            klass->has_finalizer = !is_empty(method);
    }
    return true;
}
