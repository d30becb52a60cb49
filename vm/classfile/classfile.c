#include "vm/classfile/classfile.h"

#include <string.h>

uint32_t classfile_constant_size(ConstantTag tag) {
    static const uint8_t sizes[] = {
        [CONSTANT_INTEGER] = 4,       [CONSTANT_FLOAT] = 4,          [CONSTANT_LONG] = 8,
        [CONSTANT_DOUBLE] = 8,        [CONSTANT_CLASS] = 2,          [CONSTANT_STRING] = 2,
        [CONSTANT_FIELD] = 4,         [CONSTANT_METHOD] = 4,         [CONSTANT_INTERFACE_METHOD] = 4,
        [CONSTANT_NAME_AND_TYPE] = 4, [CONSTANT_METHOD_HANDLE] = 3,  [CONSTANT_METHOD_TYPE] = 2,
        [CONSTANT_DYNAMIC] = 4,       [CONSTANT_INVOKE_DYNAMIC] = 4, [CONSTANT_MODULE] = 2,
        [CONSTANT_PACKAGE] = 2,
    };
    return tag < COUNT_OF(sizes) ? sizes[tag] : 0;
}

static uint32_t index_constants(ClassFile *file) {
    uint32_t at = 10;
    for (uint32_t i = 1; i < file->constant_count; i++) {
        ConstantTag tag = file->bytes[at];
        file->constants[i] = at;
        at += tag == CONSTANT_UTF8 ? 3U + read_u2(file->bytes + at + 1) : 1 + classfile_constant_size(tag);
        if (tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE) i++;
    }
    return at;
}

static uint32_t skip_members(const ClassFile *file, uint32_t offset, uint32_t count) {
    while (count--) offset = classfile_member(file, offset).next;
    return offset;
}

ClassFile classfile_index(Arena *arena, Bytes bytes) {
    const uint8_t *p = bytes.data;
    ClassFile file = {.bytes = p, .length = bytes.length, .minor = read_u2(p + 4), .major = read_u2(p + 6)};
    file.constant_count = read_u2(p + 8);
    file.constants = ARENA_NEW(arena, uint32_t, file.constant_count);
    uint32_t at = index_constants(&file);
    file.access = read_u2(p + at);
    file.this_class = read_u2(p + at + 2);
    file.super_class = read_u2(p + at + 4);
    file.interface_count = read_u2(p + at + 6);
    file.interfaces = at + 8;
    file.fields = file.interfaces + 2 * file.interface_count + 2;
    file.field_count = read_u2(p + file.fields - 2);
    file.methods = skip_members(&file, file.fields, file.field_count) + 2;
    file.method_count = read_u2(p + file.methods - 2);
    file.attributes = skip_members(&file, file.methods, file.method_count);
    return file;
}

uint16_t classfile_class_access(const ClassFile *file, uint16_t flags) {
    /* Early compilers left this flag out. */
    if (flags & ACC_INTERFACE && file->major < JAVA_6) flags |= ACC_ABSTRACT;
    return flags & CLASS_MODIFIERS;
}

bool classfile_utf8_equals(const ClassFile *file, uint16_t index, const char *text) {
    return bytes_are(classfile_utf8(file, index), text);
}

bool classfile_lists_class(const ClassFile *file, Bytes list, const char *name) {
    for (uint32_t at = 2; at < list.length; at += 2)
        if (bytes_are(classfile_class_name(file, read_u2(list.data + at)), name)) return true;
    return false;
}

MemberRef classfile_member_ref(const ClassFile *file, uint16_t index) {
    const uint8_t *constant = classfile_constant(file, index);
    const uint8_t *name_and_type = classfile_constant(file, read_u2(constant + 2));
    return (MemberRef){read_u2(constant), read_u2(name_and_type), read_u2(name_and_type + 2)};
}

ClassFileMember classfile_member(const ClassFile *file, uint32_t offset) {
    const uint8_t *p = file->bytes + offset;
    AttributeCursor cursor = classfile_attributes(file, offset + 6);
    while (classfile_next_attribute(&cursor)) continue;
    return (ClassFileMember){read_u2(p), read_u2(p + 2), read_u2(p + 4), offset + 6, cursor.next - file->bytes};
}

AttributeCursor classfile_attributes(const ClassFile *file, uint32_t attributes) {
    if (!attributes) return (AttributeCursor){0};
    return (AttributeCursor){.next = file->bytes + attributes + 2, .remaining = read_u2(file->bytes + attributes)};
}

bool classfile_next_attribute(AttributeCursor *cursor) {
    if (!cursor->remaining) return false;
    cursor->remaining--;
    cursor->name = read_u2(cursor->next);
    cursor->body = (Bytes){cursor->next + 6, read_u4(cursor->next + 2)};
    cursor->next = cursor->body.data + cursor->body.length;
    return true;
}

AttributeKind classfile_attribute_kind(const ClassFile *file, uint16_t name) {
#define AS_ROW(name, since) {#name, sizeof #name - 1, since},
    static const struct {
        const char *text;
        uint16_t length, since;
    } rows[] = {ATTRIBUTES(AS_ROW)};
    Bytes text = classfile_utf8(file, name);
    for (AttributeKind kind = 0; kind < ATTRIBUTE_UNKNOWN; kind++)
        if (rows[kind].length == text.length && memcmp(rows[kind].text, text.data, text.length) == 0)
            return file->major >= rows[kind].since ? kind : ATTRIBUTE_UNKNOWN;
    return ATTRIBUTE_UNKNOWN;
}

Bytes classfile_attribute(const ClassFile *file, uint32_t attributes, const char *name) {
    for (AttributeCursor cursor = classfile_attributes(file, attributes); classfile_next_attribute(&cursor);)
        if (classfile_utf8_equals(file, cursor.name, name))
            return classfile_attribute_kind(file, cursor.name) == ATTRIBUTE_UNKNOWN ? (Bytes){0} : cursor.body;
    return (Bytes){0};
}

const uint8_t *classfile_bootstrap_method(const ClassFile *file, uint16_t number) {
    const uint8_t *row = classfile_attribute(file, file->attributes, "BootstrapMethods").data + 2;
    while (number--) row += 4 + 2 * read_u2(row + 2);
    return row;
}

const uint8_t *classfile_next_component(const ClassFile *file, const uint8_t *record_component_info) {
    AttributeCursor cursor = classfile_attributes(file, record_component_info + 4 - file->bytes);
    while (classfile_next_attribute(&cursor)) continue;
    return cursor.next;
}

CodeAttribute classfile_code(const ClassFile *file, uint32_t method_attributes) {
    const uint8_t *p = classfile_attribute(file, method_attributes, "Code").data;
    if (!p) return (CodeAttribute){0};
    CodeAttribute code = {.max_stack = read_u2(p), .max_locals = read_u2(p + 2), .length = read_u4(p + 4)};
    code.bytecodes = p + 8;
    code.handler_count = read_u2(code.bytecodes + code.length);
    code.handlers = code.bytecodes + code.length + 2;
    code.attributes = code.handlers + 8 * code.handler_count - file->bytes;
    return code;
}

ExceptionHandler classfile_handler(const CodeAttribute *code, uint32_t index) {
    const uint8_t *p = code->handlers + 8 * index;
    return (ExceptionHandler){read_u2(p), read_u2(p + 2), read_u2(p + 4), read_u2(p + 6)};
}

int32_t classfile_line_number(const ClassFile *file, const CodeAttribute *code, uint32_t bci) {
    int32_t line = -1;
    uint32_t nearest = 0;
    for (AttributeCursor cursor = classfile_attributes(file, code->attributes); classfile_next_attribute(&cursor);) {
        if (!classfile_utf8_equals(file, cursor.name, "LineNumberTable")) continue;
        for (const uint8_t *row = cursor.body.data + 2; row + 4 <= cursor.next; row += 4) {
            uint32_t start = read_u2(row);
            if (start == bci) return read_u2(row + 2);
            if (start < bci && start >= nearest) {
                nearest = start;
                line = read_u2(row + 2);
            }
        }
    }
    return line;
}

/* The format check leaves annotations alone, so these trust nothing: a fault moves `at` past the end. */
typedef struct {
    Bytes bytes;
    uint64_t at;
} AnnotationReader;

enum { MAX_ANNOTATION_DEPTH = 64 };

static bool is_exhausted(const AnnotationReader *reader) { return reader->at >= reader->bytes.length; }

static uint16_t next_u2(AnnotationReader *reader) {
    reader->at += 2;
    return reader->at <= reader->bytes.length ? read_u2(reader->bytes.data + reader->at - 2) : 0;
}

/* A count, and that many element values. In an annotation each has a name before it. */
static void skip_values(AnnotationReader *reader, bool are_named, int depth) {
    if (depth > MAX_ANNOTATION_DEPTH) reader->at = reader->bytes.length;
    for (uint16_t count = next_u2(reader); count--;) {
        if (are_named) reader->at += 2;
        if (is_exhausted(reader)) return;
        uint8_t tag = reader->bytes.data[reader->at++];
        if (tag != '[') reader->at += tag == 'e' ? 4 : 2;
        if (tag == '[' || tag == '@') skip_values(reader, tag == '@', depth + 1);
    }
}

bool classfile_has_annotation(const ClassFile *file, Bytes annotations, const char *descriptor) {
    AnnotationReader reader = {annotations, 0};
    for (uint16_t count = next_u2(&reader); count-- && !is_exhausted(&reader); skip_values(&reader, true, 0)) {
        uint16_t type = next_u2(&reader);
        if (classfile_tag(file, type) == CONSTANT_UTF8 && classfile_utf8_equals(file, type, descriptor)) return true;
    }
    return false;
}
