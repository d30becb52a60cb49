/* format_constants.c: checks the constant pool (JVMS 4.4) in three passes: sizes, references, and then names. */
#include "vm/base/utf.h"
#include "vm/classfile/format_checker.h"

static bool is_modified_utf8(const uint8_t *p, const uint8_t *end, bool may_be_overlong) {
    while (p < end) {
        if (likely(*p > 0 && *p < 0x80)) {
            p++;
            continue;
        }
        const uint8_t *start = p;
        uint16_t unit = utf_next(&p, end);
        if (p - start == 1 || (!may_be_overlong && (size_t)(p - start) != utf_size(unit))) return false;
    }
    return true;
}

static void read_utf8(FormatChecker *c) {
    uint32_t length = format_read(c, 2);
    if (!format_need(c, length + 1)) return;
    const uint8_t *text = c->file.bytes + c->at;
    REQUIRE(c, is_modified_utf8(text, text + length, c->file.major < JAVA_4), "Illegal UTF8 string in constant pool");
    format_skip(c, length);
}

static uint32_t first_version_of(ConstantTag tag) {
    return tag == CONSTANT_DYNAMIC ? JAVA_11 : tag >= CONSTANT_METHOD_HANDLE ? JAVA_7 : 0;
}

static ConstantTag read_constants(FormatChecker *c) {
    ConstantTag module_tag = 0;
    for (uint32_t i = 1; i < c->file.constant_count && format_ok(c); i++) {
        uint32_t start = c->at;
        ConstantTag tag = format_read(c, 1);
        uint32_t size = classfile_constant_size(tag);
        bool is_of_module = tag == CONSTANT_MODULE || tag == CONSTANT_PACKAGE;
        if (is_of_module && !module_tag) module_tag = tag;
        if (tag == CONSTANT_UTF8) {
            read_utf8(c);
        } else {
            REQUIRE(c, size && (!is_of_module || c->file.major >= JAVA_9), "Unknown constant tag %u", tag);
            REQUIRE(c, c->file.major >= first_version_of(tag), "Class file version does not support constant tag %u",
                    tag);
            REQUIRE(c, size < 8 || i + 1 < c->file.constant_count, "Invalid constant pool entry %u", i);
            format_need(c, size + 1);
            format_skip(c, size);
        }
        if (format_ok(c)) c->file.constants[i] = start;
        if (size == 8) i++;
    }
    return module_tag;
}

static void require_tag(FormatChecker *c, const uint8_t *operand, ConstantTag tag) {
    REQUIRE(c, format_has(c, read_u2(operand), tag), "Invalid constant pool index %u", read_u2(operand));
}

static void check_handle_target(FormatChecker *c, uint32_t index, ReferenceKind kind, uint32_t target) {
    REQUIRE(c, target && target < c->file.constant_count, "Invalid constant pool index %u", target);
    REQUIRE(c, kind >= REF_GET_FIELD && kind <= REF_INVOKE_INTERFACE,
            "Bad method handle kind at constant pool index %u", index);
    ConstantTag tag = classfile_tag(&c->file, target);
    bool either = (kind == REF_INVOKE_STATIC || kind == REF_INVOKE_SPECIAL) && c->file.major >= JAVA_8;
    const char *missing;
    if (kind <= REF_PUT_STATIC)
        missing = tag == CONSTANT_FIELD ? NULL : "a field";
    else if (kind == REF_INVOKE_INTERFACE)
        missing = tag == CONSTANT_INTERFACE_METHOD ? NULL : "an interface method";
    else
        missing = tag == CONSTANT_METHOD || (either && tag == CONSTANT_INTERFACE_METHOD) ? NULL : "a method";
    if (missing)
        format_refuse(c, FORMAT_MALFORMED, "Invalid constant pool index %u in class file %s (not %s)", target, c->name,
                      missing);
}

static void check_references(FormatChecker *c, uint32_t index) {
    const uint8_t *operands = classfile_constant(&c->file, index);
    switch (classfile_tag(&c->file, index)) {
    case CONSTANT_FIELD:
    case CONSTANT_METHOD:
    case CONSTANT_INTERFACE_METHOD:
        require_tag(c, operands, CONSTANT_CLASS);
        require_tag(c, operands + 2, CONSTANT_NAME_AND_TYPE);
        break;
    case CONSTANT_NAME_AND_TYPE:
        require_tag(c, operands, CONSTANT_UTF8);
        require_tag(c, operands + 2, CONSTANT_UTF8);
        break;
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE: require_tag(c, operands, CONSTANT_UTF8); break;
    case CONSTANT_METHOD_HANDLE: check_handle_target(c, index, operands[0], read_u2(operands + 1)); break;
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        c->last_bootstrap = MAX(c->last_bootstrap, read_u2(operands));
        require_tag(c, operands + 2, CONSTANT_NAME_AND_TYPE);
        break;
    default: break;
    }
}

static Bytes nonempty_text(FormatChecker *c, uint32_t index) {
    Bytes text = format_text(c, index);
    if (!text.length)
        format_refuse(c, FORMAT_MALFORMED, "Illegal zero length constant pool entry at %u in class %s", index, c->name);
    return text;
}

static void check_name_and_type(FormatChecker *c, const uint8_t *operands) {
    Bytes descriptor = nonempty_text(c, read_u2(operands + 2));
    Bytes name = nonempty_text(c, read_u2(operands));
    if (text_starts_with(descriptor, '(')) {
        format_check_method_name(c, name);
        format_check_method_descriptor(c, name, descriptor);
    } else {
        format_check_field_name(c, name);
        format_check_field_descriptor(c, name, descriptor);
    }
}

static void check_member(FormatChecker *c, uint32_t index, ConstantTag tag) {
    MemberRef member = classfile_member_ref(&c->file, index);
    Bytes name = format_text(c, member.name), descriptor = format_text(c, member.descriptor);
    const char *value_kind = tag == CONSTANT_FIELD ? "Field" : tag == CONSTANT_DYNAMIC ? "CONSTANT_Dynamic" : NULL;
    if (text_starts_with(descriptor, '(') == (value_kind != NULL))
        format_refuse_descriptor(c, value_kind ? value_kind : "Method", name, descriptor);
    REQUIRE(c, tag != CONSTANT_METHOD || !text_starts_with(name, '<') || bytes_are(name, "<init>"),
            "Bad method name at constant pool index %u", member.name);
}

static void check_handle_name(FormatChecker *c, ReferenceKind kind, uint32_t target) {
    if (kind < REF_INVOKE_VIRTUAL || kind == REF_INVOKE_INTERFACE) return;
    uint32_t name = classfile_member_ref(&c->file, target).name;
    bool constructs = kind == REF_NEW_INVOKE_SPECIAL;
    REQUIRE(c, bytes_are(format_text(c, name), "<init>") == constructs, "Bad %s name at constant pool index %u",
            constructs ? "constructor" : "method", name);
}

static void check_names(FormatChecker *c, uint32_t index) {
    const uint8_t *operands = classfile_constant(&c->file, index);
    ConstantTag tag = classfile_tag(&c->file, index);
    switch (tag) {
    case CONSTANT_CLASS: format_check_class_name(c, format_class_name(c, index)); break;
    case CONSTANT_NAME_AND_TYPE: check_name_and_type(c, operands); break;
    case CONSTANT_FIELD:
    case CONSTANT_METHOD:
    case CONSTANT_INTERFACE_METHOD:
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC: check_member(c, index, tag); break;
    case CONSTANT_METHOD_HANDLE: check_handle_name(c, operands[0], read_u2(operands + 1)); break;
    case CONSTANT_METHOD_TYPE:
        format_check_method_descriptor(c, bytes_of_text("type"), format_text(c, read_u2(operands)));
        break;
    default: break;
    }
}

ConstantTag format_check_constants(FormatChecker *c) {
    format_need(c, 3);
    c->file.constant_count = format_read(c, 2);
    REQUIRE(c, c->file.constant_count > 0, "Illegal constant pool size 0");
    c->file.constants = ARENA_NEW(c->arena, uint32_t, c->file.constant_count);
    ConstantTag module_tag = read_constants(c);
    if (module_tag) return module_tag;
    for (uint32_t i = 1; i < c->file.constant_count && format_ok(c); i++) check_references(c, i);
    for (uint32_t i = 1; i < c->file.constant_count && format_ok(c); i++) check_names(c, i);
    return 0;
}
