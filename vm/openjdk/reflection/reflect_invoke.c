/* reflect_invoke.c: Method.invoke and Constructor.newInstance, until the class library spins an accessor class. */
#include "vm/core/exception.h"
#include "vm/exec/boxing.h"
#include "vm/exec/call.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/class_init.h"
#include "vm/openjdk/native_support.h"
#include "vm/openjdk/reflection/reflect_objects.h"
#include "vm/openjdk/reflection/widening.h"

/* Collects only when it throws, so the values stay valid until the call. */
static bool unpack_arguments(Thread *t, const Object *types, const Object *arguments, Value *values) {
    if (types->length != (arguments ? arguments->length : 0))
        return exception_throw(t, EXC_IllegalArgumentException, "wrong number of arguments");
    for (int32_t i = 0; arguments && i < types->length; i++) {
        const Class *type = mirror_class(array_get_ref(types, i));
        values[i] = REF_VALUE(array_get_ref(arguments, i));
        if (class_is_primitive(type)) {
            if (!widening_unbox(t, values[i].l, type->type, &values[i])) return false;
        } else if (values[i].l && !object_is_instance(values[i].l, type)) {
            return exception_throw(t, EXC_IllegalArgumentException, "argument type mismatch");
        }
    }
    return true;
}

static void wrap_target_exception(Thread *t) {
    Handle target = handle_new(t, exception_take(t));
    Class *klass = BOOT_CLASS(t, "java/lang/reflect/InvocationTargetException");
    if (!klass) return;
    Object *wrapper =
        call_constructor(t, BOOT_METHOD(klass, "<init>", "(Ljava/lang/Throwable;)V"), ARGUMENTS(HANDLE_VALUE(target)));
    if (wrapper) exception_set(t, wrapper);
}

static bool invoke(Thread *t, Method *method, const Object *types, Handle receiver, Handle arguments, Value *result) {
    Value values[method->argument_count + 1];
    values[0] = HANDLE_VALUE(receiver);
    bool is_static = method_is_static(method);
    if (!unpack_arguments(t, types, handle_get(arguments), values + !is_static)) return false;
    bool is_exact = is_static || method->access & ACC_PRIVATE || method_is_constructor(method);
    if ((is_exact ? call_method : call_virtual)(t, method, values, result)) return true;
    wrap_target_exception(t);
    return false;
}

static bool check_receiver(Thread *t, const Method *method, Handle receiver) {
    if (method_is_static(method) || object_is_instance(handle_get(receiver), method->owner)) return true;
    if (!receiver) return exception_throw_plain(t, EXC_NullPointerException);
    return exception_throw(t, EXC_IllegalArgumentException, "object is not an instance of declaring class");
}

EXPORT Handle JVM_InvokeMethod(Thread *t, Handle reflected, Handle receiver, Handle arguments) {
    Method *method = reflect_method_of(handle_get(reflected));
    if (!class_initialize(t, method->owner) || !check_receiver(t, method, receiver)) return NULL;
    const Object *object = handle_get(reflected);
    const Object *types = object_get_ref(object, BOOT_FIELD(object_class(object), "parameterTypes"));
    Value result;
    if (!invoke(t, method, types, receiver, arguments, &result) || method->result_type == 'V') return NULL;
    return handle_new(t, method->result_type == 'L' ? result.l : box_new(t, method->result_type, result));
}

EXPORT Handle JVM_NewInstanceFromConstructor(Thread *t, Handle reflected, Handle arguments) {
    Method *constructor = reflect_method_of(handle_get(reflected));
    Class *klass = constructor->owner;
    if (!class_initialize(t, klass) || !class_check_instantiable(t, klass)) return NULL;
    Handle instance = native_new_object(t, klass);
    if (!instance) return NULL;
    const Object *object = handle_get(reflected);
    const Object *types = object_get_ref(object, BOOT_FIELD(object_class(object), "parameterTypes"));
    return invoke(t, constructor, types, instance, arguments, NULL) ? instance : NULL;
}
