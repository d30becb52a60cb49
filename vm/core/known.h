/* known.h: the classes, fields and methods of the class library that the VM itself uses. Boot fills them in from the
 * table of the JDK's version. Fields are offsets; those marked "VM" are the VM's own, hidden from Java. */
#pragma once

#include "vm/core/class.h"

typedef struct {
    Class *Object, *String, *Class, *ClassLoader, *Cloneable, *Serializable, *Throwable, *Error, *LinkageError;
    Class *Thread, *ThreadGroup, *ThreadDeath, *System, *Module, *StackOverflowError, *OutOfMemoryError;
    Class *Reference, *SoftReference, *Finalizer, *MagicAccessorImpl;
    Class *MethodHandle, *VarHandle, *MemberName, *ResolvedMethodName, *MethodHandleNatives, *LambdaForm;
    Class *object_array, *byte_array, *int_array;
    Class *primitives[128], *boxes[128]; /* by descriptor letter; void has no box */

    uint32_t string_value, string_coder;
    uint32_t class_loader, class_module, class_component_type, class_data;
    uint32_t class_vm_class, class_vm_bytes, class_vm_protection_domain, class_vm_signers; /* VM */
    uint32_t loader_vm_loader;                                                             /* VM */
    uint32_t loader_unnamed_module, loader_name_and_id, loader_parent, loader_parallel_locks;
    uint32_t module_vm_module; /* VM */
    uint32_t throwable_message, throwable_cause, throwable_backtrace, throwable_depth, throwable_stack_trace;
    uint32_t reference_referent, reference_next, reference_discovered, soft_timestamp,
        soft_clock; /* soft_clock is static */
    uint32_t thread_eetop, thread_status, thread_daemon, thread_interrupted, thread_name, thread_priority, thread_group;
    uint32_t thread_id;
    uint32_t handle_form, form_vmentry;
    uint32_t member_class, member_name, member_type, member_flags, member_method;
    uint32_t member_vm_index, resolved_vm_method, resolved_vm_holder; /* VM */

    Method *load_class, *add_class, *register_finalizer;
    Method *thread_run, *thread_exit, *thread_dispatch_uncaught;
    Method *link_call_site, *link_method, *link_dynamic_constant, *link_method_handle_constant, *find_method_type;
} Known;

SHARED Known known;

static inline Class *mirror_class(const Object *mirror) { return low_to(FIELD(LowPtr, mirror, known.class_vm_class)); }
/* NULL until the VM first meets this ClassLoader. */
static inline Loader *class_loader_peek(const Object *loader) {
    return low_to(FIELD(LowPtr, loader, known.loader_vm_loader));
}

static inline size_t object_bytes(const Object *object) {
    const Class *klass = object_class(object);
    if (klass->layout >= LAYOUT_PRIMITIVE_ARRAY) return array_bytes(klass, object->length);
    return klass->layout == LAYOUT_MIRROR ? FIELD(uint32_t, object, known.class_vm_bytes) : klass->instance_bytes;
}
