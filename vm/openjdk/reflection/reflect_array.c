/* reflect_array.c: java.lang.reflect.Array. */
#include "vm/classfile/descriptor.h"
#include "vm/core/exception.h"
#include "vm/exec/boxing.h"
#include "vm/loader/array_class.h"
#include "vm/memory/heap.h"
#include "vm/openjdk/builtins.h"
#include "vm/openjdk/native_support.h"
#include "vm/openjdk/reflection/widening.h"

#include <string.h>

static char element_type(Handle array) { return object_class(handle_get(array))->component->type; }

static size_t element_offset(Handle array, jint index) {
    return ARRAY_HEADER_BYTES + ((size_t)index << object_class(handle_get(array))->element_shift);
}

static bool check_array(Thread *t, Handle array) {
    if (!array) return exception_throw_plain(t, EXC_NullPointerException);
    return class_is_array(object_class(handle_get(array))) ||
           exception_throw(t, EXC_IllegalArgumentException, "Argument is not an array");
}

static bool check_primitive_array(Thread *t, Handle array) {
    if (!check_array(t, array)) return false;
    return element_type(array) != 'L' ||
           exception_throw(t, EXC_IllegalArgumentException, "Argument is not an array of primitive type");
}

static bool check_index(Thread *t, Handle array, jint index) {
    return (index >= 0 && index < handle_get(array)->length) ||
           exception_throw_plain(t, EXC_ArrayIndexOutOfBoundsException);
}

static Value load_element(Handle array, jint index) {
    return object_load(handle_get(array), element_offset(array, index), element_type(array));
}

static void store_element(Handle array, jint index, Value value) {
    object_store(handle_get(array), element_offset(array, index), element_type(array), value);
}

EXPORT jint JVM_GetArrayLength(Thread *t, Handle array) {
    return check_array(t, array) ? handle_get(array)->length : 0;
}

EXPORT Handle JVM_GetArrayElement(Thread *t, Handle array, jint index) {
    if (!check_array(t, array) || !check_index(t, array, index)) return NULL;
    Value value = load_element(array, index);
    return handle_new(t, element_type(array) == 'L' ? value.l : box_new(t, element_type(array), value));
}

/* On a little-endian machine a Value reads as a jvalue of the same type. */
EXPORT jvalue JVM_GetPrimitiveArrayElement(Thread *t, Handle array, jint index, jint code) {
    if (!check_primitive_array(t, array) || !check_index(t, array, index)) return (jvalue){0};
    Value value = load_element(array, index);
    return widening_convert(t, &value, element_type(array), type_of_array_code(code)) ? (jvalue){.j = value.j}
                                                                                      : (jvalue){0};
}

EXPORT void JVM_SetArrayElement(Thread *t, Handle array, jint index, Handle element) {
    if (!check_array(t, array)) return;
    Class *component = object_class(handle_get(array))->component;
    Value value = REF_VALUE(handle_get(element));
    if (class_is_primitive(component)) {
        if ((element && !check_index(t, array, index)) || !widening_unbox(t, value.l, component->type, &value)) return;
    } else if (!check_index(t, array, index)) {
        return;
    } else if (element && !object_is_instance(value.l, component)) {
        exception_throw(t, EXC_IllegalArgumentException, "array element type mismatch");
        return;
    }
    store_element(array, index, value);
}

EXPORT void JVM_SetPrimitiveArrayElement(Thread *t, Handle array, jint index, jvalue element, unsigned char code) {
    if (!check_primitive_array(t, array) || !check_index(t, array, index)) return;
    Value value = object_load((const Object *)&element, 0, type_of_array_code(code));
    if (widening_convert(t, &value, type_of_array_code(code), element_type(array))) store_element(array, index, value);
}

static Class *checked_array_class(Thread *t, Class *klass, const Value *lengths, jint dimensions) {
    for (jint i = 0; i < dimensions; i++) {
        if (lengths[i].i >= 0) continue;
        exception_throw(t, EXC_NegativeArraySizeException, "%d", lengths[i].i);
        return NULL;
    }
    if (klass->type == 'V' || strspn(klass->name->text, "[") + dimensions > MAX_ARRAY_DIMENSIONS) {
        exception_throw_plain(t, EXC_IllegalArgumentException);
        return NULL;
    }
    for (jint i = 0; klass && i < dimensions; i++) klass = array_class_of(t, klass);
    return klass;
}

static Handle new_array(Thread *t, Handle element, const Value *lengths, jint dimensions) {
    if (!element) {
        exception_throw_plain(t, EXC_NullPointerException);
        return NULL;
    }
    Class *array_class = checked_array_class(t, class_of_handle(element), lengths, dimensions);
    return array_class ? handle_new(t, array_new_nested(t, array_class, lengths, dimensions)) : NULL;
}

EXPORT Handle JVM_NewArray(Thread *t, Handle element, jint length) {
    return new_array(t, element, &INT_VALUE(length), 1);
}

EXPORT Handle JVM_NewMultiArray(Thread *t, Handle element, Handle dimensions) {
    if (!check_array(t, dimensions)) return NULL;
    Value lengths[MAX_ARRAY_DIMENSIONS];
    jint count = handle_get(dimensions)->length;
    if (count == 0 || count > MAX_ARRAY_DIMENSIONS) {
        exception_throw_plain(t, EXC_IllegalArgumentException);
        return NULL;
    }
    for (jint i = 0; i < count; i++) lengths[i] = INT_VALUE(ARRAY_DATA(jint, handle_get(dimensions))[i]);
    return new_array(t, element, lengths, count);
}

static bool get_length(const Value *arguments, Value *result) {
    const Object *array = arguments[0].l;
    if (!array || !class_is_array(object_class(array))) return false;
    *result = INT_VALUE(array->length);
    return true;
}

static bool try_new_array(const Value *arguments, Value *result) {
    enum { SURELY_ALLOWED_LENGTH = 1 << 20 };
    const Class *array_class = arguments[0].l ? mirror_class(arguments[0].l)->array_class : NULL;
    int32_t length = arguments[1].i;
    if (!array_class || (uint32_t)length > SURELY_ALLOWED_LENGTH) return false;
    Object *array = heap_try_allocate(array_bytes(array_class, length));
    if (!array) return false;
    array->klass = low_from(array_class);
    array->length = length;
    *result = REF_VALUE(array);
    return true;
}

static const Intrinsic intrinsics[] = {
    {"getLength", "(Ljava/lang/Object;)I", get_length},
    {"newArray", "(Ljava/lang/Class;I)Ljava/lang/Object;", try_new_array},
    {0},
};
BUILTINS(reflect_array, "java/lang/reflect/Array", NULL, intrinsics);
