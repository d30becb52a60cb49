#include "vm/loader/member_lookup.h"

#include "vm/classfile/descriptor.h"
#include "vm/classfile/opcodes.h"
#include "vm/core/exception.h"
#include "vm/core/known.h"

#include <string.h>

Selection selection_cache[SELECTION_CACHE_SIZE];
static Map selections;

Field *lookup_field(const Class *klass, const Symbol *name, const Symbol *descriptor) {
    Field *field = class_declared_field(klass, name, descriptor);
    for (uint32_t i = 0; !field && i < klass->direct_interface_count; i++)
        field = lookup_field(klass->interfaces[i], name, descriptor);
    return field || !klass->super ? field : lookup_field(klass->super, name, descriptor);
}

static Method *inheritable(const Class *klass, const Symbol *name, const Symbol *descriptor) {
    Method *method = class_declared_method(klass, name, descriptor);
    return method && !(method->access & (ACC_PRIVATE | ACC_STATIC)) ? method : NULL;
}

static bool is_maximally_specific(const Class *klass, const Method *method) {
    for (uint32_t i = 0; i < klass->interface_count; i++) {
        Class *other = klass->interfaces[i];
        if (other != method->owner && class_is_subtype(other, method->owner) &&
            inheritable(other, method->name, method->descriptor))
            return false;
    }
    return true;
}

/* Among the superinterfaces' methods: a maximally specific default if there is one, with a second in *rival. */
static Method *in_superinterfaces(const Class *klass, const Symbol *name, const Symbol *descriptor, Method **rival) {
    Method *best = NULL;
    *rival = NULL;
    for (uint32_t i = 0; i < klass->interface_count; i++) {
        Method *method = inheritable(klass->interfaces[i], name, descriptor);
        if (!method || !is_maximally_specific(klass, method)) continue;
        if (!best || (best->access & ACC_ABSTRACT && !(method->access & ACC_ABSTRACT)))
            best = method;
        else if (!(method->access & ACC_ABSTRACT))
            *rival = method;
    }
    return best;
}

static Method *in_class(const Class *klass, const Symbol *name, const Symbol *descriptor) {
    if (klass == known.MethodHandle || klass == known.VarHandle) {
        Method *method = class_declared_method(klass, name, NULL);
        if (method && method->flags & METHOD_POLYMORPHIC) return method;
    }
    return class_declared_method(klass, name, descriptor);
}

/* An interface sees only the public instance methods of Object. */
static bool is_visible_from(const Class *klass, const Method *method) {
    return !class_is_interface(klass) || method->owner == klass ||
           (method->access & (ACC_PUBLIC | ACC_STATIC)) == ACC_PUBLIC;
}

Method *lookup_method(const Class *klass, const Symbol *name, const Symbol *descriptor) {
    for (const Class *owner = klass; owner; owner = owner->super) {
        Method *method = in_class(owner, name, descriptor);
        if (method && is_visible_from(klass, method)) return method;
    }
    Method *rival;
    return in_superinterfaces(klass, name, descriptor, &rival);
}

static Method *in_superclasses(const Class *klass, const Method *declared) {
    Method *method = NULL;
    for (; klass && !method; klass = klass->super) method = inheritable(klass, declared->name, declared->descriptor);
    return method;
}

Method *lookup_implementation(const Class *klass, const Method *declared) {
    Method *rival = NULL, *method = in_superclasses(klass, declared);
    if (!method) method = in_superinterfaces(klass, declared->name, declared->descriptor, &rival);
    return rival ? NULL : method;
}

static Method *select_default(Thread *t, const Class *klass, Method *method) {
    Method *rival, *selected = in_superinterfaces(klass, method->name, method->descriptor, &rival);
    if (!rival) return selected ? selected : method;
    exception_throw(t, EXC_IncompatibleClassChangeError, "Conflicting default methods: %s.%s %s.%s",
                    selected->owner->name->text, method->name->text, rival->owner->name->text, method->name->text);
    return NULL;
}

bool lookup_throw_not_implemented(Thread *t, const Class *receiver_class, const Class *interface) {
    AUTO_FREE char *name = class_external_name(receiver_class);
    AUTO_FREE char *interface_name = class_external_name(interface);
    return exception_throw(t, EXC_IncompatibleClassChangeError,
                           "Class %s does not implement the requested interface %s", name, interface_name);
}

static Method *select_implementation(Thread *t, Class *receiver_class, Method *method) {
    if (!class_is_subtype(receiver_class, method->owner)) {
        lookup_throw_not_implemented(t, receiver_class, method->owner);
        return NULL;
    }
    if (method->access & ACC_PRIVATE) return method;
    Method *selected = in_superclasses(receiver_class, method);
    if (!selected) return select_default(t, receiver_class, method);
    if (selected->access & ACC_PUBLIC) return selected;
    AUTO_FREE char *name = method_external_name(receiver_class, method->name, method->descriptor);
    exception_throw(t, EXC_IllegalAccessError, "'%s'", name);
    return NULL;
}

Method *lookup_select(Thread *t, Class *receiver_class, Method *method) {
    if (method->vtable_index != NO_VTABLE_INDEX) return low_to(receiver_class->vtable[method->vtable_index]);
    if (method_is_static(method) || !class_is_interface(method->owner)) return method;
    uint64_t key = selection_key(low_from(receiver_class), low_from(method));
    Selection *slot = selection_slot(low_from(receiver_class), low_from(method));
    if (slot->key == key) return slot->selected;
    Method *selected = map_get(&selections, key);
    if (!selected) {
        if (!(selected = select_implementation(t, receiver_class, method))) return NULL;
        map_put(&selections, key, selected);
    }
    *slot = (Selection){key, selected};
    return selected;
}

static Method *select_special(Thread *t, Class *start, Method *method) {
    for (const Class *klass = start; klass; klass = klass->super) {
        Method *selected = class_declared_method(klass, method->name, method->descriptor);
        if (selected && !method_is_static(selected) && is_visible_from(start, selected)) return selected;
    }
    return select_default(t, start, method);
}

Method *lookup_select_special(Thread *t, Class *start, Method *method) {
    Method *selected = select_special(t, start, method);
    if (!selected || !(selected->access & ACC_ABSTRACT)) return selected;
    AUTO_FREE char *name = method_external_name(start, method->name, method->descriptor);
    exception_throw(t, EXC_AbstractMethodError, "'%s'", name);
    return NULL;
}

static bool is_at_invokevirtual(const Frame *frame) {
    const uint8_t *code = frame && frame_method(frame) ? method_bytecode(frame_method(frame)).bytecodes : NULL;
    return code && code[frame_bci(frame)] == OP_invokevirtual;
}

static bool inherits_default_methods(const Class *klass) {
    for (uint32_t i = 0; i < klass->interface_count; i++)
        if (klass->interfaces[i]->has_default_methods) return true;
    return false;
}

bool lookup_throw_abstract(Thread *t, const Class *receiver_class, const Method *resolved, const Method *selected) {
    /* Where it has to search for default methods, HotSpot fills each gap in the vtable with a method that throws this.
     */
    if (class_is_interface(selected->owner) && inherits_default_methods(receiver_class) &&
        is_at_invokevirtual(t->frame))
        return exception_throw(t, EXC_AbstractMethodError, "Method %s.%s%s is abstract", receiver_class->name->text,
                               selected->name->text, selected->descriptor->text);
    AUTO_FREE char *wanted = descriptor_source_method(resolved->descriptor->text, NULL, resolved->name->text);
    AUTO_FREE char *owner = class_external_name(resolved->owner);
    AUTO_FREE char *receiver = class_external_name(receiver_class);
    AUTO_FREE char *name = method_external_name(selected->owner, selected->name, selected->descriptor);
    bool names_selected = selected != resolved && !class_is_interface(resolved->owner);
    AUTO_FREE char *selection = checked_format(names_selected ? " Selected method is 'abstract %s'." : "%.0s", name);
    return exception_throw(t, EXC_AbstractMethodError,
                           "Receiver class %s does not define or inherit an implementation of the resolved method "
                           "'%s%s' of %s %s.%s",
                           receiver, resolved->access & ACC_ABSTRACT ? "abstract " : "", wanted,
                           class_kind(resolved->owner), owner, selection);
}

void lookup_forget_selections(void) {
    memset(selection_cache, 0, sizeof selection_cache);
    map_free(&selections);
}
