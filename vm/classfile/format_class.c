/* format_class.c: checks the flags and attributes of the class itself (JVMS 4.1 and 4.7). */
#include "vm/classfile/format_checker.h"

enum {
    UNIQUE_ON_COMPONENTS = ATTRIBUTE_BIT(Signature) | ANNOTATION_ATTRIBUTES,
    UNIQUE_ON_CLASSES = UNIQUE_ON_COMPONENTS | ATTRIBUTE_BIT(SourceFile) | ATTRIBUTE_BIT(SourceDebugExtension) |
                        ATTRIBUTE_BIT(InnerClasses) | ATTRIBUTE_BIT(EnclosingMethod) | ATTRIBUTE_BIT(BootstrapMethods) |
                        ATTRIBUTE_BIT(NestHost) | ATTRIBUTE_BIT(NestMembers) | ATTRIBUTE_BIT(Record) |
                        ATTRIBUTE_BIT(PermittedSubclasses),
};

uint16_t format_check_class_access(FormatChecker *c, uint16_t access, uint16_t also_known) {
    if (access & ACC_MODULE && c->file.major >= JAVA_9)
        format_refuse(c, FORMAT_OTHER_CLASS, "%s is not a class because access_flag ACC_MODULE is set", c->name);
    access = classfile_class_access(&c->file, access) | (access & also_known);
    bool is_interface = access & ACC_INTERFACE;
    uint32_t forbidden = access & ACC_ABSTRACT ? ACC_FINAL : ACC_INTERFACE;
    if (c->file.major >= JAVA_5) forbidden |= is_interface ? ACC_SUPER | ACC_ENUM : ACC_ANNOTATION;
    if (access & forbidden)
        format_refuse(c, FORMAT_MALFORMED, "Illegal class modifiers in class %s: 0x%X", c->name, access);
    return access;
}

static uint32_t read_optional_index(FormatChecker *c, ConstantTag tag, const char *role) {
    uint32_t index = format_read(c, 2);
    REQUIRE(c, !index || format_has(c, index, tag), "%s %u has bad constant type", role, index);
    return index;
}

static void check_inner_classes(FormatChecker *c, uint32_t length) {
    uint32_t count = format_read_count(c, 8);
    FormatKey *rows = ARENA_NEW(c->arena, FormatKey, count);
    for (uint32_t i = 0; i < count; i++) {
        rows[i].first = (Bytes){c->file.bytes + c->at, 8};
        uint32_t inner = format_read_index(c, CONSTANT_CLASS, "inner_class_info_index %u has bad constant type");
        uint32_t outer = read_optional_index(c, CONSTANT_CLASS, "outer_class_info_index");
        REQUIRE(c, !text_starts_with(format_class_name(c, outer), '['), "Outer class is an array class");
        read_optional_index(c, CONSTANT_UTF8, "inner_name_index");
        REQUIRE(c, inner != outer, "Class is both outer and inner class");
        format_check_class_access(c, format_read(c, 2), ACC_PRIVATE | ACC_PROTECTED | ACC_STATIC);
    }
    if (c->file.major < JAVA_5) return;
    REQUIRE(c, !format_find_duplicate(c, rows, count), "Duplicate entry in InnerClasses attribute");
    REQUIRE(c, length == 2 + 8 * count, "Wrong InnerClasses attribute length");
}

static void check_class_list(FormatChecker *c, uint32_t length, const char *attribute, const char *bad_index) {
    uint32_t count = format_read_count(c, 2);
    for (uint32_t i = 0; i < count; i++) format_read_index(c, CONSTANT_CLASS, bad_index);
    REQUIRE(c, length == 2 + 2 * count, "Wrong %s attribute length", attribute);
}

static void check_component(FormatChecker *c) {
    format_need(c, 6);
    uint32_t name = format_read_index(c, CONSTANT_UTF8, "Invalid constant pool index %u for name in Record attribute");
    format_check_field_name(c, format_text(c, name));
    uint32_t descriptor =
        format_read_index(c, CONSTANT_UTF8, "Invalid constant pool index %u for descriptor in Record attribute");
    format_check_field_descriptor(c, format_text(c, name), format_text(c, descriptor));
    AttributeWalk walk = format_attributes(c, "Invalid Record attribute name index %u", " for Record component");
    while (format_next_attribute(c, &walk, UNIQUE_ON_COMPONENTS)) {
        if (walk.kind != ATTRIBUTE_Signature) {
            format_skip(c, walk.length);
            continue;
        }
        REQUIRE(c, walk.length == 2, "Invalid Signature attribute length %u in Record component", walk.length);
        format_check_signature_index(c);
    }
}

static void check_record(FormatChecker *c, uint32_t length) {
    uint32_t start = c->at;
    for (uint32_t count = format_read(c, 2); count-- && format_ok(c);) check_component(c);
    REQUIRE(c, c->at - start == length, "Record attribute has wrong length");
}

static void check_enclosing_method(FormatChecker *c, uint32_t length) {
    REQUIRE(c, length == 4, "Wrong EnclosingMethod attribute length %u", length);
    uint32_t owner = format_read(c, 2), method = format_read(c, 2);
    REQUIRE(c, owner, "Invalid class index in EnclosingMethod attribute");
    REQUIRE(c, format_has(c, owner, CONSTANT_CLASS),
            "Invalid or out-of-bounds class index in EnclosingMethod attribute");
    REQUIRE(c, !method || format_has(c, method, CONSTANT_NAME_AND_TYPE),
            "Invalid or out-of-bounds method index in EnclosingMethod attribute");
}

static bool is_loadable(ConstantTag tag) {
    return (tag >= CONSTANT_INTEGER && tag <= CONSTANT_STRING) ||
           (tag >= CONSTANT_METHOD_HANDLE && tag <= CONSTANT_DYNAMIC);
}

static void check_bootstrap_methods(FormatChecker *c, uint32_t length) {
    REQUIRE(c, length >= 2, "Invalid BootstrapMethods attribute length %u", length);
    if (!format_need(c, length)) return;
    uint32_t end = c->at + length, count = format_read(c, 2);
    REQUIRE(c, c->last_bootstrap < (int32_t)count, "Short length on BootstrapMethods");
    while (count-- && format_need(c, 4)) {
        format_read_index(c, CONSTANT_METHOD_HANDLE, "bootstrap_method_index %u has bad constant type");
        uint32_t arguments = format_read(c, 2);
        REQUIRE(c, c->at + 2 * arguments <= end,
                "Invalid BootstrapMethods num_bootstrap_methods or num_bootstrap_arguments value");
        while (arguments-- && format_ok(c)) {
            uint32_t index = format_read(c, 2);
            REQUIRE(c, is_loadable(classfile_tag(&c->file, index)), "argument_index %u has bad constant type", index);
        }
    }
    REQUIRE(c, c->at == end, "Bad length on BootstrapMethods");
}

static void check_attribute(FormatChecker *c, const AttributeWalk *walk) {
    switch (walk->kind) {
    case ATTRIBUTE_SourceFile:
        REQUIRE(c, walk->length == 2, "Wrong SourceFile attribute length");
        format_read_index(c, CONSTANT_UTF8, "Invalid SourceFile attribute at constant pool index %u");
        break;
    case ATTRIBUTE_Synthetic:
    case ATTRIBUTE_Deprecated: format_check_marker(c, walk, "classfile"); break;
    case ATTRIBUTE_Signature:
        REQUIRE(c, walk->length == 2, "Wrong Signature attribute length %u", walk->length);
        format_read_index(c, CONSTANT_UTF8, "Invalid constant pool index %u in Signature attribute");
        break;
    case ATTRIBUTE_EnclosingMethod: check_enclosing_method(c, walk->length); break;
    case ATTRIBUTE_BootstrapMethods: check_bootstrap_methods(c, walk->length); break;
    case ATTRIBUTE_NestHost:
        REQUIRE(c, !(walk->seen & ATTRIBUTE_BIT(NestMembers)), "Conflicting NestMembers and NestHost attributes");
        REQUIRE(c, walk->length == 2, "Wrong NestHost attribute length");
        format_read_index(c, CONSTANT_CLASS, "Nest-host class_info_index %u has bad constant type");
        break;
    default:
        if (walk->kind == ATTRIBUTE_NestMembers)
            REQUIRE(c, !(walk->seen & ATTRIBUTE_BIT(NestHost)), "Conflicting NestHost and NestMembers attributes");
        if (walk->kind == ATTRIBUTE_PermittedSubclasses && c->file.access & ACC_FINAL)
            format_refuse(c, FORMAT_MALFORMED, "PermittedSubclasses attribute in final class file %s", c->name);
        format_skip(c, walk->length);
    }
}

/* Moves the cursor to the attribute's body, if the class has one. */
static bool revisit(FormatChecker *c, Bytes body) {
    if (body.data) c->at = body.data - c->file.bytes;
    return body.data != NULL;
}

/* HotSpot reads these once it has seen all the others. */
static void check_deferred(FormatChecker *c, const Bytes bodies[ATTRIBUTE_UNKNOWN]) {
    if (revisit(c, bodies[ATTRIBUTE_InnerClasses])) check_inner_classes(c, bodies[ATTRIBUTE_InnerClasses].length);
    if (revisit(c, bodies[ATTRIBUTE_NestMembers]))
        check_class_list(c, bodies[ATTRIBUTE_NestMembers].length, "NestMembers",
                         "Nest member class_info_index %u has bad constant type");
    if (revisit(c, bodies[ATTRIBUTE_Record])) check_record(c, bodies[ATTRIBUTE_Record].length);
    if (revisit(c, bodies[ATTRIBUTE_PermittedSubclasses]))
        check_class_list(c, bodies[ATTRIBUTE_PermittedSubclasses].length, "PermittedSubclasses",
                         "Permitted subclass class_info_index %u has bad constant type");
}

void format_check_class_attributes(FormatChecker *c) {
    Bytes bodies[ATTRIBUTE_UNKNOWN + 1] = {0};
    AttributeWalk walk = format_attributes(c, "Attribute name has bad constant pool index %u", "");
    while (format_next_attribute(c, &walk, UNIQUE_ON_CLASSES)) {
        bodies[walk.kind] = (Bytes){c->file.bytes + c->at, walk.length};
        check_attribute(c, &walk);
    }
    uint32_t end = c->at;
    check_deferred(c, bodies);
    c->at = end;
    REQUIRE(c, c->last_bootstrap < 0 || walk.seen & ATTRIBUTE_BIT(BootstrapMethods),
            "Missing BootstrapMethods attribute");
}
