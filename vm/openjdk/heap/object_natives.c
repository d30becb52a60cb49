/* object_natives.c: the natives of java.lang.Object, other than those of its monitor. */
#include "vm/core/exception.h"
#include "vm/memory/heap.h"
#include "vm/openjdk/builtins.h"

#include <string.h>

EXPORT jint JVM_IHashCode(Thread *t, Handle object) { return object ? object_identity_hash(handle_get(object)) : 0; }

static bool is_cloneable(Class *klass) {
    return class_is_array(klass) || (klass->layout != LAYOUT_REFERENCE && class_is_subtype(klass, known.Cloneable));
}

static Handle clone_object(Thread *t, Handle object) {
    Class *klass = object_class(handle_get(object));
    if (is_cloneable(klass)) return handle_new(t, object_copy(t, object));
    AUTO_FREE char *name = class_external_name(klass);
    exception_throw(t, EXC_CloneNotSupportedException, "%s", name);
    return NULL;
}

/* The copy is in eden, so its references need no cards. */
static bool try_clone(const Value *arguments, Value *result) {
    const Object *original = arguments[0].l;
    Class *klass = object_class(original);
    if (klass->has_finalizer || !is_cloneable(klass)) return false;
    size_t bytes = object_bytes(original), header = offsetof(Object, klass);
    Object *copy = heap_try_allocate(bytes);
    if (!copy) return false;
    memcpy((char *)copy + header, (const char *)original + header, bytes - header);
    *result = REF_VALUE(copy);
    return true;
}

static bool hash_code(const Value *arguments, Value *result) {
    *result = INT_VALUE(arguments[0].l ? object_identity_hash(arguments[0].l) : 0);
    return true;
}

static bool get_class(const Value *arguments, Value *result) {
    *result = REF_VALUE(class_mirror(object_class(arguments[0].l)));
    return true;
}

static const Native natives[] = {{"clone", "()Ljava/lang/Object;", clone_object}, {0}};
static const Intrinsic intrinsics[] = {
    {"clone", "()Ljava/lang/Object;", try_clone},
    {"hashCode", "()I", hash_code},
    {"getClass", "()Ljava/lang/Class;", get_class},
    {0},
};
BUILTINS(object, "java/lang/Object", natives, intrinsics);

static const Intrinsic system_intrinsics[] = {{"identityHashCode", "(Ljava/lang/Object;)I", hash_code}, {0}};
BUILTINS(identity_hash, "java/lang/System", NULL, system_intrinsics);
