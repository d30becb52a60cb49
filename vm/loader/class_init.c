#include "vm/loader/class_init.h"

#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/loader/class_verify.h"
#include "vm/loader/constraints.h"
#include "vm/loader/resolve.h"
#include "vm/memory/java_string.h"
#include "vm/memory/throwable_text.h"
#include "vm/threads/scheduler.h"

static bool set_constant_value(Thread *t, const Field *field) {
    Class *klass = field->owner;
    Bytes attribute = classfile_attribute(&klass->file, field->attributes, "ConstantValue");
    if (!attribute.data) return true;
    uint16_t index = read_u2(attribute.data);
    const uint8_t *constant = classfile_constant(&klass->file, index);
    Value value;
    if (field->type == 'L') {
        Object **string = resolve_string(t, klass, index);
        if (!string) return false;
        value.l = *string;
    } else {
        value.bits = field->type == 'J' || field->type == 'D' ? read_u8(constant) : read_u4(constant);
    }
    object_store(class_mirror(klass), field->offset, field->type, value);
    return true;
}

bool class_link(Thread *t, Class *klass) {
    if (klass->state != CLASS_LOADED) return true;
    if (klass->super && !class_link(t, klass->super)) return false;
    for (uint32_t i = 0; i < klass->direct_interface_count; i++)
        if (!class_link(t, klass->interfaces[i])) return false;
    if (!class_verify(t, klass) || !constraints_check_overrides(t, klass)) return false;
    /* Verification runs class loaders, so this thread or another may have linked the class meanwhile. */
    if (klass->state != CLASS_LOADED) return true;
    for (const Field *field = klass->fields; field < klass->fields + klass->file.field_count; field++)
        if (field->access & ACC_STATIC && !set_constant_value(t, field)) return false;
    klass->state = CLASS_LINKED;
    if (klass->loader == boot_loader) upcalls.boot_class_linked(klass);
    if (listeners.class_prepared) listeners.class_prepared(t, klass);
    return !t->exception;
}

/* Made only when it is asked for, since initialisers often fail for want of the memory or stack that it needs. */
static void throw_earlier_failure(Thread *t, const Class *klass) {
    AUTO_FREE char *error = throwable_text(*klass->failure);
    AUTO_FREE char *thread = *klass->failed_thread ? string_to_text(*klass->failed_thread) : NULL;
    exception_throw(t, EXC_ExceptionInInitializerError, "Exception %s [in thread \"%s\"]", error, thread ? thread : "");
    if (!exception_pending_is(t, EXC_ExceptionInInitializerError)) return;
    object_set_ref(t->exception, known.throwable_backtrace, object_get_ref(*klass->failure, known.throwable_backtrace));
    FIELD(int32_t, t->exception, known.throwable_depth) = FIELD(int32_t, *klass->failure, known.throwable_depth);
}

static bool refuse_failed(Thread *t, const Class *klass) {
    throw_earlier_failure(t, klass);
    if (!exception_pending_is(t, EXC_ExceptionInInitializerError)) return false;
    AUTO_FREE char *name = class_external_name(klass);
    AUTO_FREE char *message = checked_format("Could not initialize class %s", name);
    return exception_wrap(t, EXC_NoClassDefFoundError, message);
}

static bool initialize_interfaces(Thread *t, const Class *klass) {
    for (uint32_t i = 0; i < klass->direct_interface_count; i++) {
        Class *interface = klass->interfaces[i];
        if (!initialize_interfaces(t, interface)) return false;
        if (interface->has_default_methods && !class_initialize(t, interface)) return false;
    }
    return true;
}

static bool run_initializers(Thread *t, Class *klass) {
    if (klass->super && !class_is_interface(klass) &&
        !(class_initialize(t, klass->super) && initialize_interfaces(t, klass)))
        return false;
    Method *initializer = class_declared_method(klass, SYMBOL("<clinit>"), SYMBOL("()V"));
    return !initializer || java_call(t, initializer, NULL, NULL);
}

bool class_initialize_slowly(Thread *t, Class *klass) {
    if (klass->initializer == t) return true;
    HANDLE_SCOPE(t);
    handle_new(t, class_mirror(klass));
    if (!class_link(t, klass)) return false;
    while (klass->state == CLASS_INITIALIZING) scheduler_wait_for(t, klass);
    if (klass->state == CLASS_INITIALIZED) return true;
    if (klass->state == CLASS_FAILED) return refuse_failed(t, klass);

    klass->state = CLASS_INITIALIZING;
    klass->initializer = t;
    bool succeeded = run_initializers(t, klass);
    klass->state = succeeded ? CLASS_INITIALIZED : CLASS_FAILED;
    klass->initializer = NULL;
    scheduler_wake_all(klass);
    if (succeeded) return true;
    klass->failure = roots_add(&klass->holder->roots, t->exception);
    klass->failed_thread =
        roots_add(&klass->holder->roots, t->object ? object_get_ref(t->object, known.thread_name) : NULL);
    return object_is_instance(t->exception, known.Error) ? false
                                                         : exception_wrap(t, EXC_ExceptionInInitializerError, NULL);
}

bool class_check_instantiable(Thread *t, const Class *klass) {
    if (class_is_primitive(klass)) return exception_throw_plain(t, EXC_InstantiationException);
    bool is_abstract = class_is_array(klass) || klass->access & (ACC_ABSTRACT | ACC_INTERFACE);
    if (!is_abstract && klass != known.Class) return true;
    AUTO_FREE char *name = class_external_name(klass);
    return exception_throw(t, is_abstract ? EXC_InstantiationException : EXC_IllegalAccessException, "%s", name);
}
