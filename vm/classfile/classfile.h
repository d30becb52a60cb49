/* classfile.h: an index over the bytes of a class file. It copies nothing and trusts the bytes: those from outside
 * the JDK's image pass format_check first. Positions are offsets, so the bytes may be moved. */
#pragma once

#include "vm/base/arena.h"
#include "vm/base/bytes.h"

typedef enum {
    CONSTANT_UNUSABLE = 0,
    CONSTANT_UTF8 = 1,
    CONSTANT_INTEGER = 3,
    CONSTANT_FLOAT,
    CONSTANT_LONG,
    CONSTANT_DOUBLE,
    CONSTANT_CLASS,
    CONSTANT_STRING,
    CONSTANT_FIELD,
    CONSTANT_METHOD,
    CONSTANT_INTERFACE_METHOD,
    CONSTANT_NAME_AND_TYPE,
    CONSTANT_METHOD_HANDLE = 15,
    CONSTANT_METHOD_TYPE,
    CONSTANT_DYNAMIC,
    CONSTANT_INVOKE_DYNAMIC,
    CONSTANT_MODULE,
    CONSTANT_PACKAGE,
} ConstantTag;

enum {
    ACC_PUBLIC = 0x1,
    ACC_PRIVATE = 0x2,
    ACC_PROTECTED = 0x4,
    ACC_STATIC = 0x8,
    ACC_FINAL = 0x10,
    ACC_SUPER = 0x20,
    ACC_SYNCHRONIZED = 0x20,
    ACC_VOLATILE = 0x40,
    ACC_BRIDGE = 0x40,
    ACC_TRANSIENT = 0x80,
    ACC_VARARGS = 0x80,
    ACC_NATIVE = 0x100,
    ACC_INTERFACE = 0x200,
    ACC_ABSTRACT = 0x400,
    ACC_STRICT = 0x800,
    ACC_SYNTHETIC = 0x1000,
    ACC_ANNOTATION = 0x2000,
    ACC_ENUM = 0x4000,
    ACC_MODULE = 0x8000,
};

typedef enum {
    REF_GET_FIELD = 1,
    REF_GET_STATIC,
    REF_PUT_FIELD,
    REF_PUT_STATIC,
    REF_INVOKE_VIRTUAL,
    REF_INVOKE_STATIC,
    REF_INVOKE_SPECIAL,
    REF_NEW_INVOKE_SPECIAL,
    REF_INVOKE_INTERFACE,
} ReferenceKind;

/* The major version of each release that changed the format. */
enum { JAVA_1 = 45, JAVA_4 = 48, JAVA_5, JAVA_6, JAVA_7, JAVA_8, JAVA_9, JAVA_11 = 55, JAVA_12, JAVA_16 = 60, JAVA_17 };

/* The flags that have a meaning in each place. The others are ignored. */
enum { CLASS_MODIFIERS = 0x7631, FIELD_MODIFIERS = 0x50DF, METHOD_MODIFIERS = 0x1DFF };

enum { MAX_ARRAY_DIMENSIONS = 255 };
enum { VARIABLE_ROW_BYTES = 10 }; /* in LocalVariableTable */

/* The attributes that the VM knows, each with the first version in which it means anything. Common ones come first. */
#define ATTRIBUTES(X)                               \
    X(Code, JAVA_1)                                 \
    X(LineNumberTable, JAVA_1)                      \
    X(LocalVariableTable, JAVA_1)                   \
    X(StackMapTable, JAVA_6)                        \
    X(Signature, JAVA_5)                            \
    X(LocalVariableTypeTable, JAVA_5)               \
    X(Exceptions, JAVA_1)                           \
    X(ConstantValue, JAVA_1)                        \
    X(SourceFile, JAVA_1)                           \
    X(InnerClasses, JAVA_1)                         \
    X(MethodParameters, JAVA_1)                     \
    X(Synthetic, JAVA_1)                            \
    X(Deprecated, JAVA_1)                           \
    X(SourceDebugExtension, JAVA_1)                 \
    X(EnclosingMethod, JAVA_5)                      \
    X(RuntimeVisibleAnnotations, JAVA_5)            \
    X(RuntimeInvisibleAnnotations, JAVA_5)          \
    X(RuntimeVisibleParameterAnnotations, JAVA_5)   \
    X(RuntimeInvisibleParameterAnnotations, JAVA_5) \
    X(RuntimeVisibleTypeAnnotations, JAVA_5)        \
    X(RuntimeInvisibleTypeAnnotations, JAVA_5)      \
    X(AnnotationDefault, JAVA_5)                    \
    X(BootstrapMethods, JAVA_7)                     \
    X(NestHost, JAVA_11)                            \
    X(NestMembers, JAVA_11)                         \
    X(Record, JAVA_16)                              \
    X(PermittedSubclasses, JAVA_17)

#define AS_ATTRIBUTE(name, since) ATTRIBUTE_##name,
typedef enum { ATTRIBUTES(AS_ATTRIBUTE) ATTRIBUTE_UNKNOWN } AttributeKind;
#undef AS_ATTRIBUTE

typedef struct {
    const uint8_t *bytes;
    uint32_t *constants; /* the offset of each constant's tag, or 0 */
    uint32_t length;
    uint32_t interfaces, fields, methods; /* the offset of the first of each */
    uint32_t attributes;                  /* the offset of attributes_count, as everywhere below */
    uint16_t minor, major, constant_count, access, this_class, super_class;
    uint16_t interface_count, field_count, method_count;
} ClassFile;

/* A field_info or method_info. */
typedef struct {
    uint16_t access, name, descriptor;
    uint32_t attributes, next;
} ClassFileMember;

typedef struct {
    const uint8_t *bytecodes; /* NULL if the method has no Code attribute */
    const uint8_t *handlers;
    uint32_t length, attributes;
    uint16_t max_stack, max_locals, handler_count;
} CodeAttribute;

typedef struct {
    uint16_t start, end, target, catch_type;
} ExceptionHandler;

/* A field, method or dynamic constant, as constant-pool indices. For a dynamic one, `owner` is the bootstrap method. */
typedef struct {
    uint16_t owner, name, descriptor;
} MemberRef;

ClassFile classfile_index(Arena *arena, Bytes bytes);
/* The bytes after the tag of a constant of fixed size; 0 for CONSTANT_UTF8 and for unknown tags. */
uint32_t classfile_constant_size(ConstantTag tag);

static inline ConstantTag classfile_tag(const ClassFile *file, uint32_t index) {
    return index < file->constant_count && file->constants[index] ? file->bytes[file->constants[index]]
                                                                  : CONSTANT_UNUSABLE;
}

/* The bytes after the tag. */
static inline const uint8_t *classfile_constant(const ClassFile *file, uint16_t index) {
    return file->bytes + file->constants[index] + 1;
}

static inline Bytes classfile_utf8(const ClassFile *file, uint16_t index) {
    const uint8_t *constant = classfile_constant(file, index);
    return (Bytes){constant + 2, read_u2(constant)};
}

/* The CONSTANT_UTF8 that a class, string or method-type constant names. */
static inline uint16_t classfile_text_index(const ClassFile *file, uint16_t index) {
    return read_u2(classfile_constant(file, index));
}

static inline Bytes classfile_class_name(const ClassFile *file, uint16_t index) {
    return classfile_utf8(file, classfile_text_index(file, index));
}

/* The CONSTANT_CLASS of a direct superinterface. */
static inline uint16_t classfile_interface(const ClassFile *file, uint32_t number) {
    return read_u2(file->bytes + file->interfaces + 2 * number);
}
/* What the flags of a class, or of a row of InnerClasses, stand for. */
uint16_t classfile_class_access(const ClassFile *file, uint16_t flags);
bool classfile_utf8_equals(const ClassFile *file, uint16_t index, const char *text);
/* Whether the body of an attribute that is a list of classes, if there is one, names this class. */
bool classfile_lists_class(const ClassFile *file, Bytes list, const char *name);
MemberRef classfile_member_ref(const ClassFile *file, uint16_t index);
/* Of such a constant. It is not followed by a NUL, which the readers in descriptor.h do not need. */
static inline const char *classfile_descriptor_of(const ClassFile *file, uint16_t index) {
    return (const char *)classfile_utf8(file, classfile_member_ref(file, index).descriptor).data;
}
ClassFileMember classfile_member(const ClassFile *file, uint32_t offset);

/* Walks an attribute table: `for (AttributeCursor c = classfile_attributes(...); classfile_next_attribute(&c);)`. */
typedef struct {
    const uint8_t *next;
    uint16_t remaining, name;
    Bytes body;
} AttributeCursor;

AttributeCursor classfile_attributes(const ClassFile *file, uint32_t attributes);
bool classfile_next_attribute(AttributeCursor *cursor);
/* ATTRIBUTE_UNKNOWN also if the file is too old for it: such an attribute is neither checked nor read. */
AttributeKind classfile_attribute_kind(const ClassFile *file, uint16_t name);
/* The body of the first known attribute of this name. */
Bytes classfile_attribute(const ClassFile *file, uint32_t attributes, const char *name);

const uint8_t *classfile_bootstrap_method(const ClassFile *file, uint16_t number); /* its row */
const uint8_t *classfile_next_component(const ClassFile *file, const uint8_t *record_component_info);
CodeAttribute classfile_code(const ClassFile *file, uint32_t method_attributes);
ExceptionHandler classfile_handler(const CodeAttribute *code, uint32_t index);
int32_t classfile_line_number(const ClassFile *file, const CodeAttribute *code, uint32_t bci); /* -1 if unknown */
/* Whether the body of a RuntimeVisibleAnnotations attribute holds an annotation of this type descriptor. */
bool classfile_has_annotation(const ClassFile *file, Bytes annotations, const char *descriptor);
