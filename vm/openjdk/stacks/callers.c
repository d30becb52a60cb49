/* callers.c: the natives that ask who is on the stack, for caller-sensitive methods and for access control. */
#include "vm/core/exception.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/loader.h"
#include "vm/openjdk/native_support.h"

static bool extends_boot_class(const Class *klass, const Symbol *name) {
    while (klass && (klass->name != name || klass->loader != boot_loader)) klass = klass->super;
    return klass != NULL;
}

static bool is_boot_method(const Method *method, const Symbol *owner, const Symbol *name) {
    return method->name == name && method->owner->name == owner && method->owner->loader == boot_loader;
}

/* Reflection and method handles only pass a call on, so they are nobody's caller. */
static bool is_go_between(const Method *method) {
    return method->flags & (METHOD_LAMBDA_FORM | METHOD_POLYMORPHIC) ||
           is_boot_method(method, SYMBOL("java/lang/reflect/Method"), SYMBOL("invoke")) ||
           extends_boot_class(method->owner, SYMBOL("jdk/internal/reflect/MethodAccessorImpl"));
}

/* The innermost frame is getCallerClass's own, and the next is the method that wants to know. */
EXPORT Handle JVM_GetCallerClass(Thread *t) {
    int depth = 0;
    FOR_EACH_FRAME (frame, t) {
        const Method *method = frame_method(frame);
        if (depth == 1 && !(method->flags & METHOD_CALLER_SENSITIVE)) {
            exception_throw(t, EXC_InternalError, "CallerSensitive annotation expected at frame 1");
            return NULL;
        }
        if (depth++ > 1 && !is_go_between(method)) return handle_of_class(t, method->owner);
    }
    return NULL;
}

EXPORT Handle JVM_GetClassContext(Thread *t) {
    ClassList classes = {0};
    FOR_EACH_FRAME (frame, t) {
        const Method *method = frame_method(frame);
        if (!(method->access & ACC_NATIVE) && !is_go_between(method)) VEC_PUSH(classes, method->owner);
    }
    return native_take_class_list(t, &classes);
}

EXPORT Handle JVM_LatestUserDefinedLoader(Thread *t) {
    FOR_EACH_FRAME (frame, t) {
        Class *owner = frame_method(frame)->owner;
        if (!loader_is_privileged(owner->loader) && !class_is_subtype(owner, known.MagicAccessorImpl))
            return handle_new(t, *owner->loader->object);
    }
    return NULL;
}

static Object *domain_of(const Class *klass) {
    return object_get_ref(class_mirror(klass), known.class_vm_protection_domain);
}

static Object *reference_local(const Frame *frame, uint32_t local) {
    return frame->registers[frame_local_register(frame, local)].l;
}

static Handle new_context(Thread *t, const ClassList *owners, bool privileged, Handle privileged_context) {
    Class *klass = BOOT_CLASS(t, "java/security/AccessControlContext");
    Handle context = native_new_object(t, klass);
    if (!context) return NULL;
    FIELD(bool, handle_get(context), BOOT_FIELD(klass, "isPrivileged")) = privileged;
    FIELD(bool, handle_get(context), BOOT_FIELD(klass, "isAuthorized")) = true;
    native_set_field(t, context, BOOT_FIELD(klass, "privilegedContext"), handle_get(privileged_context));
    if (!owners->count) return context;
    Handle domains = native_new_array(t, BOOT_CLASS(t, "java/security/ProtectionDomain"), (int32_t)owners->count);
    for (size_t i = 0; i < owners->count; i++) native_set_element(t, domains, (int32_t)i, domain_of(owners->items[i]));
    return native_set_field(t, context, BOOT_FIELD(klass, "context"), handle_get(domains)) ? context : NULL;
}

/* The protection domains on the stack, down to the caller of the innermost doPrivileged. Null means that only
 * privileged system code is there. */
EXPORT Handle JVM_GetStackAccessControlContext(Thread *t, Handle controller) {
    enum { CONTEXT_LOCAL = 1, CALLER_LOCAL = 2 }; /* of executePrivileged(action, context, caller) */
    ClassList owners = {0};
    Handle privileged_context = NULL;
    bool privileged = false;
    FOR_EACH_FRAME (frame, t) {
        Class *owner = frame_method(frame)->owner;
        privileged =
            is_boot_method(frame_method(frame), SYMBOL("java/security/AccessController"), SYMBOL("executePrivileged"));
        if (privileged) {
            privileged_context = handle_new(t, reference_local(frame, CONTEXT_LOCAL));
            if (reference_local(frame, CALLER_LOCAL)) owner = mirror_class(reference_local(frame, CALLER_LOCAL));
        }
        bool repeats = owners.count && domain_of(owner) == domain_of(owners.items[owners.count - 1]);
        if (domain_of(owner) && !repeats) VEC_PUSH(owners, owner);
        if (privileged) break;
    }
    bool unrestricted = privileged && !privileged_context && !owners.count;
    Handle context = unrestricted ? NULL : new_context(t, &owners, privileged, privileged_context);
    VEC_FREE(owners);
    return context;
}

EXPORT Handle JVM_GetInheritedAccessControlContext(Thread *t, Handle controller) {
    return handle_new(t, object_get_ref(t->object, BOOT_FIELD(known.Thread, "inheritedAccessControlContext")));
}
