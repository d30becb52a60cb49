#include "vm/loader/access.h"

#include "vm/core/exception.h"
#include "vm/core/known.h"
#include "vm/loader/module.h"
#include "vm/loader/module_describe.h"
#include "vm/loader/nest.h"

static bool is_subclass(const Class *sub, const Class *super) {
    while (sub && sub != super) sub = sub->super;
    return sub != NULL;
}

bool access_is_unchecked(const Class *from) {
    return known.MagicAccessorImpl && is_subclass(from, known.MagicAccessorImpl);
}

static bool class_is_accessible(const Class *from, const Class *target) {
    if (!target->package || access_same_package(from, target)) return true;
    const Module *module = module_of_class(from);
    if (target->access & ACC_PUBLIC && module_reads(module, target->package->module) &&
        package_is_exported_to(target->package, module))
        return true;
    return access_is_unchecked(from);
}

static char *describe_module(const Module *module) {
    if (module->name) return checked_format("module %s", module->name->text);
    return checked_format("unnamed module @0x%x", *module->object ? object_identity_hash(*module->object) : 0);
}

/* For a public class that the module system keeps from `from`. */
static bool throw_module_error(Thread *t, const char *prefix, const Class *from, const Class *target) {
    AUTO_FREE char *from_name = class_external_name(from);
    AUTO_FREE char *target_name = class_external_name(target);
    AUTO_FREE char *from_module = describe_module(module_of_class(from));
    AUTO_FREE char *target_module = describe_module(module_of_class(target));
    AUTO_FREE char *reason = module_reads(module_of_class(from), module_of_class(target))
                                 ? checked_format("%s does not export %.*s to %s", target_module,
                                                  (int)target->package->name->length, target_name, from_module)
                                 : checked_format("%s does not read %s", from_module, target_module);
    return exception_throw(t, EXC_IllegalAccessError, "%sclass %s (in %s) cannot access class %s (in %s) because %s",
                           prefix, from_name, from_module, target_name, target_module, reason);
}

bool access_check_class(Thread *t, Class *from, Class *target) {
    target = class_element(target);
    if (class_is_accessible(from, target)) return true;
    if (target->access & ACC_PUBLIC) return throw_module_error(t, "", from, target);
    AUTO_FREE char *from_name = class_external_name(from);
    AUTO_FREE char *target_name = class_external_name(target);
    AUTO_FREE char *places = module_describe_classes(target, from);
    return exception_throw(t, EXC_IllegalAccessError, "failed to access class %s from class %s (%s)", target_name,
                           from_name, places);
}

static bool protected_is_accessible(const Class *from, const Class *named, const Class *owner, uint16_t access) {
    return is_subclass(from, owner) &&
           (access & ACC_STATIC || named == owner || is_subclass(from, named) || is_subclass(named, from));
}

/* May leave an exception pending, and is false then. */
static bool member_is_accessible(Thread *t, Class *from, const Class *named, Class *owner, uint16_t access) {
    if (access & ACC_PUBLIC || from == owner) return true;
    if (access & ACC_PROTECTED && protected_is_accessible(from, named, owner, access)) return true;
    if (!(access & ACC_PRIVATE) && access_same_package(from, owner)) return true;
    if (access_is_unchecked(from)) return true;
    if (!(access & ACC_PRIVATE)) return false;
    const Class *host = nest_host_of(t, from);
    return host && host == nest_host_of(t, owner);
}

static bool throw_member_error(Thread *t, Class *from, Class *owner, uint16_t access, const char *member) {
    AUTO_FREE char *nest_errors = access & ACC_PRIVATE ? nest_describe_errors(t, from, owner) : NULL;
    AUTO_FREE char *from_name = class_external_name(from);
    AUTO_FREE char *places = module_describe_classes(from, owner);
    return exception_throw(t, EXC_IllegalAccessError, "class %s tried to access %s%s%s%s (%s)%s", from_name,
                           access & ACC_ABSTRACT ? "abstract " : "", access & ACC_PROTECTED ? "protected " : "",
                           access & ACC_PRIVATE ? "private " : "", member, places, nest_errors ? nest_errors : "");
}

bool access_check_field(Thread *t, Class *from, Class *named, const Field *field) {
    if (member_is_accessible(t, from, named, field->owner, field->access)) return true;
    if (t->exception) return false;
    AUTO_FREE char *owner = class_external_name(field->owner);
    AUTO_FREE char *member = checked_format("field %s.%s", owner, field->name->text);
    return throw_member_error(t, from, field->owner, field->access & ~ACC_ABSTRACT, member);
}

bool access_check_method(Thread *t, Class *from, Class *named, const Method *method) {
    if (class_is_array(named) && method->name == SYMBOL("clone")) return true;
    if (member_is_accessible(t, from, named, method->owner, method->access)) return true;
    if (t->exception) return false;
    AUTO_FREE char *name = method_external_name(method->owner, method->name, method->descriptor);
    AUTO_FREE char *member = checked_format("method '%s'", name);
    return throw_member_error(t, from, method->owner, method->access, member);
}

static bool sealing_permits(const Class *super, const Class *klass) {
    Bytes permitted = class_attribute(super, "PermittedSubclasses");
    if (!permitted.data) return true;
    if (module_of_class(super) != module_of_class(klass)) return false;
    if (!(klass->access & ACC_PUBLIC) && !access_same_package(super, klass)) return false;
    return classfile_lists_class(&super->file, permitted, klass->name->text);
}

static bool check_supertype(Thread *t, const Class *klass, const Class *super) {
    bool permitted = sealing_permits(super, klass);
    if (permitted && class_is_accessible(klass, super)) return true;
    bool is_interface = class_is_interface(super);
    AUTO_FREE char *name = class_external_name(klass);
    AUTO_FREE char *super_name = class_external_name(super);
    if (!permitted) {
        const char *verb = !is_interface ? "inherit from" : class_is_interface(klass) ? "extend" : "implement";
        return exception_throw(t, EXC_IncompatibleClassChangeError, "class %s cannot %s sealed %s %s", name, verb,
                               is_interface ? "interface" : "class", super_name);
    }
    if (super->access & ACC_PUBLIC)
        return throw_module_error(
            t, is_interface ? "superinterface check failed: " : "superclass access check failed: ", klass, super);
    const char *kind = is_interface                   ? "superinterface"
                       : super->access & ACC_ABSTRACT ? "abstract superclass"
                                                      : "superclass";
    AUTO_FREE char *places = module_describe_classes(klass, super);
    return exception_throw(t, EXC_IllegalAccessError, "class %s cannot access its %s %s (%s)", name, kind, super_name,
                           places);
}

bool access_check_supertypes(Thread *t, Class *klass) {
    if (!klass->super || (klass->from_image && klass->loader == boot_loader)) return true;
    if (klass->loader != boot_loader && access_is_unchecked(klass->super) && !loader_is_for_reflection(klass->loader)) {
        AUTO_FREE char *name = class_external_name(klass);
        AUTO_FREE char *loader = module_describe_loader(klass->loader);
        AUTO_FREE char *super = class_external_name(klass->super);
        return exception_throw(t, EXC_IllegalAccessError,
                               "class %s loaded by %s cannot access jdk/internal/reflect superclass %s", name, loader,
                               super);
    }
    if (!check_supertype(t, klass, klass->super)) return false;
    for (uint32_t i = klass->direct_interface_count; i--;)
        if (!check_supertype(t, klass, klass->interfaces[i])) return false;
    return true;
}
