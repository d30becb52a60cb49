/* constant_pool.c: jdk.internal.reflect.ConstantPool, through which annotations are parsed. Each native is passed
 * the object's `constantPoolOop`, which here is the class's mirror. */
#include "vm/core/exception.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/loader.h"
#include "vm/loader/member_lookup.h"
#include "vm/loader/resolve.h"
#include "vm/openjdk/native_support.h"
#include "vm/openjdk/reflection/reflect_objects.h"

#define TAG(name) (1U << CONSTANT_##name)
enum {
    METHOD_TAGS = TAG(METHOD) | TAG(INTERFACE_METHOD),
    MEMBER_TAGS = METHOD_TAGS | TAG(FIELD),
};

/* The constant's bytes after its tag, if that is one of `tags`; else NULL with an exception pending. */
static const uint8_t *constant_at(Thread *t, Handle pool, jint index, uint32_t tags) {
    const ClassFile *file = &class_of_handle(pool)->file;
    if (index < 0 || index >= file->constant_count)
        exception_throw(t, EXC_IllegalArgumentException, "Constant pool index out of bounds");
    else if (!(tags & 1U << classfile_tag(file, index)))
        exception_throw(t, EXC_IllegalArgumentException, "Wrong type at constant pool index");
    return t->exception ? NULL : classfile_constant(file, index);
}

EXPORT Handle JVM_GetClassConstantPool(Thread *t, Handle mirror) {
    if (!class_of_handle(mirror)->file.bytes) return NULL;
    Class *klass = BOOT_CLASS(t, "jdk/internal/reflect/ConstantPool");
    Handle pool = native_new_object(t, klass);
    if (pool) native_set_field(t, pool, BOOT_FIELD(klass, "constantPoolOop"), handle_get(mirror));
    return pool;
}

EXPORT jint JVM_ConstantPoolGetSize(Thread *t, Handle self, Handle pool) {
    return class_of_handle(pool)->file.constant_count;
}

EXPORT jbyte JVM_ConstantPoolGetTagAt(Thread *t, Handle self, Handle pool, jint index) {
    return constant_at(t, pool, index, ~0U) ? (jbyte)classfile_tag(&class_of_handle(pool)->file, index) : 0;
}

static Value number_at(Thread *t, Handle pool, jint index, ConstantTag tag) {
    const uint8_t *constant = constant_at(t, pool, index, 1U << tag);
    if (!constant) return (Value){0};
    return (Value){.bits = classfile_constant_size(tag) == 8 ? read_u8(constant) : read_u4(constant)};
}

EXPORT jint JVM_ConstantPoolGetIntAt(Thread *t, Handle self, Handle pool, jint index) {
    return number_at(t, pool, index, CONSTANT_INTEGER).i;
}

EXPORT jlong JVM_ConstantPoolGetLongAt(Thread *t, Handle self, Handle pool, jint index) {
    return number_at(t, pool, index, CONSTANT_LONG).j;
}

EXPORT jfloat JVM_ConstantPoolGetFloatAt(Thread *t, Handle self, Handle pool, jint index) {
    return number_at(t, pool, index, CONSTANT_FLOAT).f;
}

EXPORT jdouble JVM_ConstantPoolGetDoubleAt(Thread *t, Handle self, Handle pool, jint index) {
    return number_at(t, pool, index, CONSTANT_DOUBLE).d;
}

EXPORT Handle JVM_ConstantPoolGetStringAt(Thread *t, Handle self, Handle pool, jint index) {
    Object **slot = constant_at(t, pool, index, TAG(STRING)) ? resolve_string(t, class_of_handle(pool), index) : NULL;
    return slot ? handle_new(t, *slot) : NULL;
}

EXPORT Handle JVM_ConstantPoolGetUTF8At(Thread *t, Handle self, Handle pool, jint index) {
    if (!constant_at(t, pool, index, TAG(UTF8))) return NULL;
    return handle_new(t, native_utf8_string(t, class_of_handle(pool), index));
}

static Class *class_at(Thread *t, Handle pool, jint index, bool load) {
    if (!constant_at(t, pool, index, TAG(CLASS))) return NULL;
    Class *klass = class_of_handle(pool);
    if (load) return resolve_class(t, klass, index);
    Class *resolved = resolve_class_if_done(klass, index);
    return resolved ? resolved : loader_find(klass->loader, class_name_at(klass, index));
}

EXPORT Handle JVM_ConstantPoolGetClassAt(Thread *t, Handle self, Handle pool, jint index) {
    return handle_of_class(t, class_at(t, pool, index, true));
}

EXPORT Handle JVM_ConstantPoolGetClassAtIfLoaded(Thread *t, Handle self, Handle pool, jint index) {
    return handle_of_class(t, class_at(t, pool, index, false));
}

static Handle member_at(Thread *t, Handle pool, jint index, uint32_t tags, bool load) {
    if (!constant_at(t, pool, index, tags)) return NULL;
    const Class *klass = class_of_handle(pool);
    MemberRef ref = classfile_member_ref(&klass->file, index);
    const Class *owner = class_at(t, pool, ref.owner, load);
    if (!owner) return NULL;
    const Symbol *name = class_symbol(klass, ref.name), *descriptor = class_symbol(klass, ref.descriptor);
    Field *field = tags == TAG(FIELD) ? lookup_field(owner, name, descriptor) : NULL;
    if (field) return handle_new(t, reflect_new_field(t, field));
    Method *method = tags == METHOD_TAGS ? class_declared_method(owner, name, descriptor) : NULL;
    if (method) return handle_new(t, reflect_new_method(t, method));
    exception_throw(t, EXC_RuntimeException, "Unable to look up %s in target class",
                    tags == TAG(FIELD) ? "field" : "method");
    return NULL;
}

EXPORT Handle JVM_ConstantPoolGetMethodAt(Thread *t, Handle self, Handle pool, jint index) {
    return member_at(t, pool, index, METHOD_TAGS, true);
}

EXPORT Handle JVM_ConstantPoolGetMethodAtIfLoaded(Thread *t, Handle self, Handle pool, jint index) {
    return member_at(t, pool, index, METHOD_TAGS, false);
}

EXPORT Handle JVM_ConstantPoolGetFieldAt(Thread *t, Handle self, Handle pool, jint index) {
    return member_at(t, pool, index, TAG(FIELD), true);
}

EXPORT Handle JVM_ConstantPoolGetFieldAtIfLoaded(Thread *t, Handle self, Handle pool, jint index) {
    return member_at(t, pool, index, TAG(FIELD), false);
}

EXPORT jint JVM_ConstantPoolGetClassRefIndexAt(Thread *t, Handle self, Handle pool, jint index) {
    const uint8_t *constant = constant_at(t, pool, index, MEMBER_TAGS);
    return constant ? read_u2(constant) : 0;
}

EXPORT jint JVM_ConstantPoolGetNameAndTypeRefIndexAt(Thread *t, Handle self, Handle pool, jint index) {
    const uint8_t *constant = constant_at(t, pool, index, MEMBER_TAGS | TAG(INVOKE_DYNAMIC));
    return constant ? read_u2(constant + 2) : 0;
}

static Handle strings_at(Thread *t, Handle pool, const uint16_t *indices, int32_t count) {
    Handle array = native_new_array(t, known.String, count);
    for (int32_t i = 0; !t->exception && i < count; i++)
        native_set_element(t, array, i, native_utf8_string(t, class_of_handle(pool), indices[i]));
    return array;
}

EXPORT Handle JVM_ConstantPoolGetMemberRefInfoAt(Thread *t, Handle self, Handle pool, jint index) {
    if (!constant_at(t, pool, index, MEMBER_TAGS)) return NULL;
    const ClassFile *file = &class_of_handle(pool)->file;
    MemberRef ref = classfile_member_ref(file, index);
    return strings_at(t, pool, (uint16_t[]){classfile_text_index(file, ref.owner), ref.name, ref.descriptor}, 3);
}

EXPORT Handle JVM_ConstantPoolGetNameAndTypeRefInfoAt(Thread *t, Handle self, Handle pool, jint index) {
    const uint8_t *constant = constant_at(t, pool, index, TAG(NAME_AND_TYPE));
    return constant ? strings_at(t, pool, (uint16_t[]){read_u2(constant), read_u2(constant + 2)}, 2) : NULL;
}
