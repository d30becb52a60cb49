/* format_members.c: checks fields and methods (JVMS 4.5 and 4.6). */
#include "vm/classfile/format_checker.h"

enum {
    VISIBILITY = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED,
    MAX_ARGUMENT_SLOTS = 255,
    UNIQUE_ON_MEMBERS = ATTRIBUTE_BIT(Signature) | ANNOTATION_ATTRIBUTES,
    UNIQUE_ON_METHODS = UNIQUE_ON_MEMBERS | ATTRIBUTE_BIT(RuntimeVisibleParameterAnnotations) |
                        ATTRIBUTE_BIT(RuntimeInvisibleParameterAnnotations) | ATTRIBUTE_BIT(AnnotationDefault),
};

static bool has_all(uint32_t access, uint32_t flags) { return (access & flags) == flags; }
static bool has_one_visibility(uint32_t access) { return __builtin_popcount(access & VISIBILITY) <= 1; }
static uint32_t since_java_5(const FormatChecker *c, uint32_t flags) { return c->file.major >= JAVA_5 ? flags : 0; }

static bool field_access_is_legal(const FormatChecker *c, uint32_t access) {
    if (!has_one_visibility(access) || has_all(access, ACC_FINAL | ACC_VOLATILE)) return false;
    if (!(c->file.access & ACC_INTERFACE)) return true;
    return has_all(access, ACC_PUBLIC | ACC_STATIC | ACC_FINAL) &&
           !(access & (ACC_TRANSIENT | since_java_5(c, ACC_ENUM)));
}

static ConstantTag constant_tag_for(Bytes descriptor) {
    switch (descriptor.data[0]) {
    case 'J': return CONSTANT_LONG;
    case 'F': return CONSTANT_FLOAT;
    case 'D': return CONSTANT_DOUBLE;
    case 'L': return CONSTANT_STRING;
    case '[': return CONSTANT_UNUSABLE;
    default: return CONSTANT_INTEGER;
    }
}

static void check_constant_value(FormatChecker *c, uint32_t length, Bytes descriptor) {
    REQUIRE(c, length == 2, "Invalid ConstantValue field attribute length %u", length);
    uint32_t index = format_read(c, 2);
    REQUIRE(c, index && index < c->file.constant_count, "Bad initial value index %u in ConstantValue attribute", index);
    ConstantTag tag = constant_tag_for(descriptor);
    REQUIRE(c, tag != CONSTANT_UNUSABLE, "Unable to set initial value %u", index);
    REQUIRE(c, tag != CONSTANT_STRING || (format_has(c, index, tag) && bytes_are(descriptor, "Ljava/lang/String;")),
            "Bad string initial value");
    REQUIRE(c, format_has(c, index, tag), "Inconsistent constant value type");
}

static void check_field_attributes(FormatChecker *c, uint32_t access, Bytes descriptor) {
    AttributeWalk walk = format_attributes(c, "Invalid field attribute index %u", " for field");
    for (uint32_t values = 0; format_next_attribute(c, &walk, UNIQUE_ON_MEMBERS);) {
        if (walk.kind == ATTRIBUTE_ConstantValue && access & ACC_STATIC) {
            REQUIRE(c, values++ == 0, "Duplicate ConstantValue attribute");
            check_constant_value(c, walk.length, descriptor);
        } else if (walk.kind == ATTRIBUTE_Synthetic || walk.kind == ATTRIBUTE_Deprecated) {
            format_check_marker(c, &walk, "field");
        } else if (walk.kind == ATTRIBUTE_Signature) {
            REQUIRE(c, walk.length == 2, "Wrong size %u for field's Signature attribute", walk.length);
            format_check_signature_index(c);
        } else {
            format_skip(c, walk.length);
        }
    }
}

static FormatKey check_field(FormatChecker *c) {
    uint32_t access = format_read(c, 2) & FIELD_MODIFIERS;
    if (!field_access_is_legal(c, access))
        format_refuse(c, FORMAT_MALFORMED, "Illegal field modifiers in class %s: 0x%X", c->name, access);
    Bytes name = format_text(c, format_read_index(c, CONSTANT_UTF8, "Invalid constant pool index %u for field name"));
    format_check_field_name(c, name);
    Bytes descriptor =
        format_text(c, format_read_index(c, CONSTANT_UTF8, "Invalid constant pool index %u for field signature"));
    format_check_field_descriptor(c, name, descriptor);
    check_field_attributes(c, access, descriptor);
    return (FormatKey){name, descriptor};
}

static bool method_access_is_legal(const FormatChecker *c, uint32_t access, bool is_constructor) {
    uint32_t strict = c->file.major < JAVA_17 ? ACC_STRICT : 0;
    uint32_t concrete_only = ACC_FINAL | ACC_NATIVE | ACC_STATIC | since_java_5(c, ACC_SYNCHRONIZED | strict);
    if (c->file.access & ACC_INTERFACE) {
        if (c->file.major < JAVA_8)
            return has_all(access, ACC_PUBLIC | ACC_ABSTRACT) &&
                   !(access & (concrete_only | since_java_5(c, ACC_PRIVATE | ACC_PROTECTED)));
        if (!(access & VISIBILITY) || access & (ACC_PROTECTED | ACC_NATIVE | ACC_FINAL | ACC_SYNCHRONIZED))
            return false;
    } else if (is_constructor && access & (ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE | ACC_ABSTRACT |
                                           since_java_5(c, ACC_BRIDGE))) {
        return false;
    }
    return has_one_visibility(access) && !(access & ACC_ABSTRACT && access & (concrete_only | ACC_PRIVATE));
}

/* Returns the flags that count. */
static uint32_t check_method_access(FormatChecker *c, uint32_t access, Bytes name) {
    if (bytes_are(name, "<clinit>")) {
        REQUIRE(c, access & ACC_STATIC || c->file.major < JAVA_7, "Method <clinit> is not static");
        return ACC_STATIC;
    }
    bool is_constructor = bytes_are(name, "<init>");
    if (!method_access_is_legal(c, access, is_constructor))
        format_refuse(c, FORMAT_MALFORMED, "Method %.*s in class %s has illegal modifiers: 0x%X", TEXT_OF(name),
                      c->name, access);
    if (is_constructor && c->file.access & ACC_INTERFACE)
        format_refuse(c, FORMAT_MALFORMED, "Interface cannot have a method named <init>, class file %s", c->name);
    return access;
}

static void check_exceptions(FormatChecker *c, uint32_t length) {
    uint32_t count = format_read_count(c, 2);
    for (uint32_t i = 0; i < count; i++)
        format_read_index(c, CONSTANT_CLASS, "Exception name has bad type at constant pool %u");
    REQUIRE(c, length == 2 + 2 * count, "Exceptions attribute has wrong length");
}

static void check_parameters(FormatChecker *c, uint32_t length) {
    if (length != 1 + 4 * format_read(c, 1))
        format_refuse(c, FORMAT_MALFORMED, "Invalid MethodParameters method attribute length %u in class file", length);
    format_skip(c, length - 1);
}

static void check_method_attributes(FormatChecker *c, bool has_body, uint32_t argument_slots) {
    AttributeWalk walk = format_attributes(c, "Invalid method attribute name index %u", " for method");
    for (uint32_t before = 0; format_next_attribute(c, &walk, UNIQUE_ON_METHODS); before = walk.seen) {
        bool first = !(before & 1U << walk.kind);
        switch (walk.kind) {
        case ATTRIBUTE_Code:
            REQUIRE(c, has_body, "Code attribute in native or abstract methods");
            REQUIRE(c, first, "Multiple Code attributes");
            format_check_code(c, walk.length, argument_slots);
            break;
        case ATTRIBUTE_Exceptions:
            REQUIRE(c, first, "Multiple Exceptions attributes");
            check_exceptions(c, walk.length);
            break;
        case ATTRIBUTE_MethodParameters:
            REQUIRE(c, first, "Multiple MethodParameters attributes");
            check_parameters(c, walk.length);
            break;
        case ATTRIBUTE_Synthetic:
        case ATTRIBUTE_Deprecated: format_check_marker(c, &walk, "method"); break;
        case ATTRIBUTE_Signature:
            REQUIRE(c, walk.length == 2, "Invalid Signature attribute length %u", walk.length);
            format_check_signature_index(c);
            break;
        default: format_skip(c, walk.length);
        }
    }
    REQUIRE(c, !has_body || walk.seen & ATTRIBUTE_BIT(Code),
            "Absent Code attribute in method that is not native or abstract");
}

static FormatKey check_method(FormatChecker *c) {
    uint32_t access = format_read(c, 2);
    Bytes name = format_text(c, format_read_index(c, CONSTANT_UTF8, "Illegal constant pool index %u for method name"));
    format_check_method_name(c, name);
    Bytes descriptor =
        format_text(c, format_read_index(c, CONSTANT_UTF8, "Illegal constant pool index %u for method signature"));
    access = check_method_access(c, access, name);
    uint32_t slots = format_check_method_descriptor(c, name, descriptor) + !(access & ACC_STATIC);
    REQUIRE(c, slots <= MAX_ARGUMENT_SLOTS, "Too many arguments in method signature");
    check_method_attributes(c, !(access & (ACC_NATIVE | ACC_ABSTRACT)), slots);
    return (FormatKey){name, descriptor};
}

static void check_members(FormatChecker *c, const char *kind, FormatKey (*check_member)(FormatChecker *)) {
    uint32_t count = format_read(c, 2);
    FormatKey *keys = ARENA_NEW(c->arena, FormatKey, count);
    for (uint32_t i = 0; i < count && format_need(c, 8); i++) keys[i] = check_member(c);
    const FormatKey *twice = format_find_duplicate(c, keys, count);
    REQUIRE(c, !twice, "Duplicate %s name \"%.*s\" with signature \"%.*s\"", kind, TEXT_OF(twice->first),
            TEXT_OF(twice->second));
}

void format_check_fields(FormatChecker *c) { check_members(c, "field", check_field); }
void format_check_methods(FormatChecker *c) { check_members(c, "method", check_method); }
