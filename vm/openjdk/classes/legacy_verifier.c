#include "vm/openjdk/classes/legacy_verifier.h"

#include "vm/classfile/descriptor.h"
#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/core/options.h"
#include "vm/loader/access.h"
#include "vm/openjdk/native_support.h"

#include <dlfcn.h>
#include <string.h>

enum { MESSAGE_BYTES = 1024, RESULT_REJECTED = 0, RESULT_VERIFIED, RESULT_OUT_OF_MEMORY, RESULT_MALFORMED };

typedef jboolean (*VerifyFunction)(Thread *t, Handle mirror, char *message, jint message_bytes, jint major_version);

static Map being_verified; /* by thread: its innermost class */

static VerifyFunction find_verifier(Thread *t) {
    static VerifyFunction function;
    if (function) return function;
    AUTO_FREE char *path = checked_format("%s/lib/libverify.so", options.java_home);
    const char *error = "it has no VerifyClassForMajorVersion";
    void *library = upcalls.load_library(path, &error);
    if (library) function = (VerifyFunction)dlsym(library, "VerifyClassForMajorVersion");
    if (!function) exception_throw(t, EXC_VerifyError, "Could not link verifier: %s", error);
    return function;
}

bool legacy_verifier_check(Thread *t, Class *klass) {
    VerifyFunction verify = find_verifier(t);
    if (!verify) return false;
    HANDLE_SCOPE(t);
    char message[MESSAGE_BYTES] = "";
    Class *outer = map_get(&being_verified, MAP_KEY(t));
    map_put(&being_verified, MAP_KEY(t), klass);
    int result = verify(t, handle_new(t, class_mirror(klass)), message, sizeof message, klass->file.major);
    if (outer)
        map_put(&being_verified, MAP_KEY(t), outer);
    else
        map_remove(&being_verified, MAP_KEY(t));
    if (t->exception) return false;
    if (result == RESULT_VERIFIED) return true;
    ExceptionKind kind = result == RESULT_OUT_OF_MEMORY ? EXC_OutOfMemoryError
                         : result == RESULT_MALFORMED   ? EXC_ClassFormatError
                                                        : EXC_VerifyError;
    return exception_throw(t, kind, "%s", message);
}

/* The rest is what libverify imports. It checks the tag of a constant before it asks for anything else of it. */

/* libverify knows a revision only by the mirror that it shares with its original. */
static const Class *subject(const Thread *t, Handle mirror) {
    const Class *klass = map_get(&being_verified, MAP_KEY(t));
    return klass && class_mirror(klass) == handle_get(mirror) ? klass : class_of_handle(mirror);
}

static const Method *method_at(const Thread *t, Handle mirror, jint index) {
    return &subject(t, mirror)->methods[index];
}
static CodeAttribute code_at(const Thread *t, Handle mirror, jint index) {
    return method_bytecode(method_at(t, mirror, index));
}
static MemberRef member_at(const Thread *t, Handle mirror, jint index) {
    return classfile_member_ref(&subject(t, mirror)->file, index);
}

/* A hidden class's own constant stands for its new name. */
static const char *class_name_of_constant(const Class *klass, uint16_t index) {
    return (index == klass->file.this_class ? klass->name : class_name_at(klass, index))->text;
}

EXPORT jboolean JVM_IsSameClassPackage(Thread *t, Handle a, Handle b) {
    return access_same_package(class_of_handle(a), class_of_handle(b));
}

/* Names are symbols that live as long as their class. */
EXPORT void JVM_ReleaseUTF(const char *text) {}

EXPORT const char *JVM_GetClassNameUTF(Thread *t, Handle mirror) { return subject(t, mirror)->name->text; }
EXPORT jint JVM_GetClassCPEntriesCount(Thread *t, Handle mirror) { return subject(t, mirror)->file.constant_count; }
EXPORT jint JVM_GetClassFieldsCount(Thread *t, Handle mirror) { return subject(t, mirror)->file.field_count; }
EXPORT jint JVM_GetClassMethodsCount(Thread *t, Handle mirror) { return subject(t, mirror)->file.method_count; }

EXPORT void JVM_GetClassCPTypes(Thread *t, Handle mirror, unsigned char *tags) {
    const ClassFile *file = &subject(t, mirror)->file;
    for (uint32_t i = 0; i < file->constant_count; i++) tags[i] = classfile_tag(file, i);
}

EXPORT jint JVM_GetFieldIxModifiers(Thread *t, Handle mirror, jint index) {
    return subject(t, mirror)->fields[index].access;
}

EXPORT jint JVM_GetMethodIxModifiers(Thread *t, Handle mirror, jint index) {
    return method_at(t, mirror, index)->access;
}

EXPORT const char *JVM_GetMethodIxNameUTF(Thread *t, Handle mirror, jint index) {
    return method_at(t, mirror, index)->name->text;
}

EXPORT const char *JVM_GetMethodIxSignatureUTF(Thread *t, Handle mirror, jint index) {
    return method_at(t, mirror, index)->descriptor->text;
}

EXPORT jboolean JVM_IsConstructorIx(Thread *t, Handle mirror, jint index) {
    return method_is_constructor(method_at(t, mirror, index));
}

/* This VM adds no methods to a class. */
EXPORT jboolean JVM_IsVMGeneratedMethodIx(Thread *t, Handle mirror, jint index) { return false; }

EXPORT jint JVM_GetMethodIxArgsSize(Thread *t, Handle mirror, jint index) {
    const Method *method = method_at(t, mirror, index);
    return !method_is_static(method) + (jint)descriptor_parameter_slots(method->descriptor->text);
}

EXPORT jint JVM_GetMethodIxLocalsCount(Thread *t, Handle mirror, jint index) {
    return code_at(t, mirror, index).max_locals;
}
EXPORT jint JVM_GetMethodIxMaxStack(Thread *t, Handle mirror, jint index) {
    return code_at(t, mirror, index).max_stack;
}
EXPORT jint JVM_GetMethodIxByteCodeLength(Thread *t, Handle mirror, jint index) {
    return (jint)code_at(t, mirror, index).length;
}

EXPORT void JVM_GetMethodIxByteCode(Thread *t, Handle mirror, jint index, unsigned char *bytecodes) {
    CodeAttribute code = code_at(t, mirror, index);
    memcpy(bytecodes, code.bytecodes, code.length);
}

EXPORT jint JVM_GetMethodIxExceptionTableLength(Thread *t, Handle mirror, jint index) {
    return code_at(t, mirror, index).handler_count;
}

typedef struct {
    jint start, end, target, catch_type;
} HandlerEntry;

EXPORT void JVM_GetMethodIxExceptionTableEntry(Thread *t, Handle mirror, jint index, jint row, HandlerEntry *entry) {
    CodeAttribute code = code_at(t, mirror, index);
    ExceptionHandler handler = classfile_handler(&code, row);
    *entry = (HandlerEntry){handler.start, handler.end, handler.target, handler.catch_type};
}

static Bytes declared_exceptions(const Thread *t, Handle mirror, jint index) {
    return classfile_attribute(&subject(t, mirror)->file, method_at(t, mirror, index)->attributes, "Exceptions");
}

EXPORT jint JVM_GetMethodIxExceptionsCount(Thread *t, Handle mirror, jint index) {
    Bytes list = declared_exceptions(t, mirror, index);
    return list.data ? read_u2(list.data) : 0;
}

EXPORT void JVM_GetMethodIxExceptionIndexes(Thread *t, Handle mirror, jint index, unsigned short *constants) {
    Bytes list = declared_exceptions(t, mirror, index);
    for (uint32_t at = 2; at < list.length; at += 2) *constants++ = read_u2(list.data + at);
}

EXPORT const char *JVM_GetCPClassNameUTF(Thread *t, Handle mirror, jint index) {
    return class_name_of_constant(subject(t, mirror), index);
}

EXPORT const char *JVM_GetCPFieldClassNameUTF(Thread *t, Handle mirror, jint index) {
    return class_name_of_constant(subject(t, mirror), member_at(t, mirror, index).owner);
}

EXPORT const char *JVM_GetCPMethodClassNameUTF(Thread *t, Handle mirror, jint index) {
    return JVM_GetCPFieldClassNameUTF(t, mirror, index);
}

static const Symbol *member_name(const Thread *t, Handle mirror, jint index) {
    return class_symbol(subject(t, mirror), member_at(t, mirror, index).name);
}

static const Symbol *member_descriptor(const Thread *t, Handle mirror, jint index) {
    return class_symbol(subject(t, mirror), member_at(t, mirror, index).descriptor);
}

EXPORT const char *JVM_GetCPMethodNameUTF(Thread *t, Handle mirror, jint index) {
    return member_name(t, mirror, index)->text;
}

EXPORT const char *JVM_GetCPFieldSignatureUTF(Thread *t, Handle mirror, jint index) {
    return member_descriptor(t, mirror, index)->text;
}

EXPORT const char *JVM_GetCPMethodSignatureUTF(Thread *t, Handle mirror, jint index) {
    return member_descriptor(t, mirror, index)->text;
}

/* These two give -1 unless `owner` itself declares the member. */
EXPORT jint JVM_GetCPFieldModifiers(Thread *t, Handle mirror, jint index, Handle owner) {
    const Field *field = class_declared_field(class_of_handle(owner), member_name(t, mirror, index),
                                              member_descriptor(t, mirror, index));
    return field ? field->access : -1;
}

EXPORT jint JVM_GetCPMethodModifiers(Thread *t, Handle mirror, jint index, Handle owner) {
    const Method *method = class_declared_method(class_of_handle(owner), member_name(t, mirror, index),
                                                 member_descriptor(t, mirror, index));
    return method ? method->access : -1;
}
