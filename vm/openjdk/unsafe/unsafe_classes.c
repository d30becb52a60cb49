/* unsafe_classes.c: what Unsafe tells of classes' layout and does to classes. Java has checked for null. */
#include "vm/core/exception.h"
#include "vm/loader/class_init.h"
#include "vm/memory/heap.h"
#include "vm/memory/java_string.h"
#include "vm/openjdk/builtins.h"
#include "vm/openjdk/native_support.h"
#include "vm/openjdk/reflection/reflect_objects.h"

static const Field *field_of_kind(Thread *t, Handle reflected, bool is_static) {
    const Field *field = reflect_field_of(handle_get(reflected));
    if (!!(field->access & ACC_STATIC) == is_static) return field;
    exception_throw_plain(t, EXC_IllegalArgumentException);
    return NULL;
}

static jlong instance_offset(Thread *t, Handle unsafe, Handle reflected) {
    const Field *field = field_of_kind(t, reflected, false);
    return field ? field->offset : 0;
}

static jlong static_offset(Thread *t, Handle unsafe, Handle reflected) {
    const Field *field = field_of_kind(t, reflected, true);
    return field ? field->offset : 0;
}

static Handle static_base(Thread *t, Handle unsafe, Handle reflected) {
    const Field *field = field_of_kind(t, reflected, true);
    return field ? handle_of_class(t, field->owner) : NULL;
}

static jlong named_offset(Thread *t, Handle unsafe, Handle mirror, Handle name) {
    SCOPED_SYMBOL symbol = string_to_symbol(handle_get(name));
    const Field *field = class_declared_field(class_of_handle(mirror), symbol, NULL);
    return field ? field->offset : exception_throw_plain(t, EXC_InternalError);
}

static bool check_array_class(Thread *t, Handle mirror) {
    /* HotSpot asks for an InvalidClassException in a package that has none, and programs see the result. */
    return class_is_array(class_of_handle(mirror)) ||
           exception_throw(t, EXC_NoClassDefFoundError, "java/lang/InvalidClassException");
}

static jint array_base(Thread *t, Handle unsafe, Handle mirror) {
    return check_array_class(t, mirror) ? ARRAY_HEADER_BYTES : 0;
}

static jint array_scale(Thread *t, Handle unsafe, Handle mirror) {
    return check_array_class(t, mirror) ? 1 << class_of_handle(mirror)->element_shift : 0;
}

static jboolean should_be_initialized(Thread *t, Handle unsafe, Handle mirror) {
    const Class *klass = class_of_handle(mirror);
    return klass->file.bytes && klass->state != CLASS_INITIALIZED;
}

static void ensure_initialized(Thread *t, Handle unsafe, Handle mirror) {
    if (should_be_initialized(t, unsafe, mirror)) UNCHECKED(class_initialize(t, class_of_handle(mirror)));
}

static Handle allocate_instance(Thread *t, Handle unsafe, Handle mirror) {
    if (!mirror) {
        exception_throw_plain(t, EXC_NullPointerException);
        return NULL;
    }
    Class *klass = class_of_handle(mirror);
    return class_check_instantiable(t, klass) && class_initialize(t, klass) ? native_new_object(t, klass) : NULL;
}

/* Every capturing lambda is made this way. */
static bool try_allocate_instance(const Value *arguments, Value *result) {
    const Class *klass = arguments[1].l ? mirror_class(arguments[1].l) : NULL;
    if (!klass || klass->layout != LAYOUT_INSTANCE || klass->state != CLASS_INITIALIZED ||
        klass->access & (ACC_ABSTRACT | ACC_INTERFACE))
        return false;
    Object *object = heap_try_allocate(klass->instance_bytes);
    if (!object) return false;
    object->klass = low_from(klass);
    *result = REF_VALUE(object);
    return true;
}

static void throw_exception(Thread *t, Handle unsafe, Handle throwable) {
    if (throwable)
        exception_set(t, handle_get(throwable));
    else
        exception_throw_plain(t, EXC_NullPointerException);
}

static const Native natives[] = {
    {"registerNatives", "()V", native_do_nothing},
    {"objectFieldOffset0", "(Ljava/lang/reflect/Field;)J", instance_offset},
    {"objectFieldOffset1", "(Ljava/lang/Class;Ljava/lang/String;)J", named_offset},
    {"staticFieldOffset0", "(Ljava/lang/reflect/Field;)J", static_offset},
    {"staticFieldBase0", "(Ljava/lang/reflect/Field;)Ljava/lang/Object;", static_base},
    {"arrayBaseOffset0", "(Ljava/lang/Class;)I", array_base},
    {"arrayIndexScale0", "(Ljava/lang/Class;)I", array_scale},
    {"shouldBeInitialized0", "(Ljava/lang/Class;)Z", should_be_initialized},
    {"ensureClassInitialized0", "(Ljava/lang/Class;)V", ensure_initialized},
    {"allocateInstance", "(Ljava/lang/Class;)Ljava/lang/Object;", allocate_instance},
    {"throwException", "(Ljava/lang/Throwable;)V", throw_exception},
    {0},
};
static const Intrinsic intrinsics[] = {
    {"allocateInstance", "(Ljava/lang/Class;)Ljava/lang/Object;", try_allocate_instance},
    {0},
};
BUILTINS(unsafe_classes, "jdk/internal/misc/Unsafe", natives, intrinsics);
