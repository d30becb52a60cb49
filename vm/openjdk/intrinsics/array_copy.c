/* array_copy.c: System.arraycopy. The intrinsic copies whenever no element needs a check. */
#include "vm/core/exception.h"
#include "vm/openjdk/builtins.h"

#include <string.h>

typedef struct {
    Object *source, *target;
    int32_t from, to, length;
} Copy;

static inline bool in_bounds(const Copy *copy) {
    return (copy->from | copy->to | copy->length) >= 0 && copy->length <= copy->source->length - copy->from &&
           copy->length <= copy->target->length - copy->to;
}

static inline void move_elements(const Copy *copy) {
    const Class *target = object_class(copy->target);
    size_t shift = target->element_shift, bytes = (size_t)copy->length << shift;
    char *to = ARRAY_DATA(char, copy->target) + ((size_t)copy->to << shift);
    memmove(to, ARRAY_DATA(char, copy->source) + ((size_t)copy->from << shift), bytes);
    if (target->layout == LAYOUT_REFERENCE_ARRAY && bytes) cards_mark_range(to, bytes);
}

static inline bool try_bulk_copy(const Copy *copy) {
    if (!copy->source || !copy->target) return false;
    Class *source = object_class(copy->source), *target = object_class(copy->target);
    if (!class_is_array(target) || (source != target && !class_is_subtype(source, target)) || !in_bounds(copy))
        return false;
    move_elements(copy);
    return true;
}

static const char *kind_name(const Object *array) {
    const Class *component = object_class(array)->component;
    return class_is_primitive(component) ? component->name->text : "object array";
}

static bool check_is_array(Thread *t, const Object *object, const char *role) {
    if (class_is_array(object_class(object))) return true;
    AUTO_FREE char *name = class_external_name(object_class(object));
    return exception_throw(t, EXC_ArrayStoreException, "arraycopy: %s type %s is not an array", role, name);
}

static bool throw_type_mismatch(Thread *t, const char *source, const char *target) {
    return exception_throw(t, EXC_ArrayStoreException, "arraycopy: type mismatch: can not copy %s[] into %s[]", source,
                           target);
}

static bool check_types(Thread *t, const Copy *copy) {
    if (!copy->source || !copy->target) return exception_throw_plain(t, EXC_NullPointerException);
    if (!check_is_array(t, copy->source, "source") || !check_is_array(t, copy->target, "destination")) return false;
    return object_class(copy->source)->component->type == object_class(copy->target)->component->type ||
           throw_type_mismatch(t, kind_name(copy->source), kind_name(copy->target));
}

static bool throw_bounds(Thread *t, const char *role, int64_t index, const Object *array) {
    return exception_throw(t, EXC_ArrayIndexOutOfBoundsException, "arraycopy: %s index %lld out of bounds for %s[%d]",
                           role, (long long)index, kind_name(array), array->length);
}

static bool check_bounds(Thread *t, const Copy *copy) {
    if (in_bounds(copy)) return true;
    if (copy->from < 0) return throw_bounds(t, "source", copy->from, copy->source);
    if (copy->to < 0) return throw_bounds(t, "destination", copy->to, copy->target);
    if (copy->length < 0)
        return exception_throw(t, EXC_ArrayIndexOutOfBoundsException, "arraycopy: length %d is negative", copy->length);
    int64_t source_end = (int64_t)copy->from + copy->length;
    if (source_end > copy->source->length) return throw_bounds(t, "last source", source_end, copy->source);
    return throw_bounds(t, "last destination", (int64_t)copy->to + copy->length, copy->target);
}

static bool throw_bad_element(Thread *t, Class *source, Class *target) {
    AUTO_FREE char *source_name = class_external_name(source);
    AUTO_FREE char *target_name = class_external_name(target);
    if (!class_is_subtype(target, source)) return throw_type_mismatch(t, source_name, target_name);
    return exception_throw(t, EXC_ArrayStoreException,
                           "arraycopy: element type mismatch: can not cast one of the elements of %s[] to the type of "
                           "the destination array, %s",
                           source_name, target_name);
}

/* How many elements fit the target before the first that does not. */
static int32_t count_storable(const Copy *copy) {
    const Class *wanted = object_class(copy->target)->component, *accepted = wanted;
    for (int32_t i = 0; i < copy->length; i++) {
        const Object *element = array_get_ref(copy->source, copy->from + i);
        if (!element || object_class(element) == accepted) continue;
        if (!object_is_instance(element, wanted)) return i;
        accepted = object_class(element);
    }
    return copy->length;
}

EXPORT void JVM_ArrayCopy(Thread *t, Handle system, Handle source, jint from, Handle target, jint to, jint length) {
    Copy copy = {handle_get(source), handle_get(target), from, to, length};
    if (try_bulk_copy(&copy) || !check_types(t, &copy) || !check_bounds(t, &copy)) return;
    copy.length = count_storable(&copy);
    move_elements(&copy);
    if (copy.length < length)
        throw_bad_element(t, object_class(copy.source)->component, object_class(copy.target)->component);
}

static bool try_array_copy(const Value *arguments, Value *result) {
    return try_bulk_copy(&(Copy){arguments[0].l, arguments[2].l, arguments[1].i, arguments[3].i, arguments[4].i});
}

static const Intrinsic intrinsics[] = {{"arraycopy", "(Ljava/lang/Object;ILjava/lang/Object;II)V", try_array_copy},
                                       {0}};
BUILTINS(array_copy, "java/lang/System", NULL, intrinsics);
