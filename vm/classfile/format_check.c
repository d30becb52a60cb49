#include "vm/classfile/format_check.h"

#include "vm/classfile/format_checker.h"

enum { PREVIEW_MINOR = 65535 };

static const char *version_fault(uint32_t major, uint32_t minor) {
    if (major < JAVA_1) return "an invalid major version";
    if (major < JAVA_12 || minor == 0) return NULL;
    if (minor != PREVIEW_MINOR) return "an invalid non-zero minor version";
    if (major == JAVA_17) return NULL;
    return "preview features that are unsupported. This version of the Java Runtime only recognizes preview features "
           "for class file version 61.65535";
}

static void check_header(FormatChecker *c) {
    format_need(c, 8);
    uint32_t magic = format_read(c, 4);
    REQUIRE(c, magic == 0xCAFEBABE, "Incompatible magic value %u", magic);
    uint32_t minor = format_read(c, 2), major = format_read(c, 2);
    c->file.major = major;
    if (major > JAVA_17)
        format_refuse(c, FORMAT_UNSUPPORTED_VERSION,
                      "%s has been compiled by a more recent version of the Java Runtime (class file version %u.%u), "
                      "this version of the Java Runtime only recognizes class file versions up to %u.0",
                      c->name, major, minor, JAVA_17);
    const char *fault = version_fault(major, minor);
    if (fault)
        format_refuse(c, FORMAT_UNSUPPORTED_VERSION, "%s (class file version %u.%u) was compiled with %s", c->name,
                      major, minor, fault);
    if (major == JAVA_17 && minor == PREVIEW_MINOR && !c->rules->preview_enabled)
        format_refuse(c, FORMAT_UNSUPPORTED_VERSION,
                      "Preview features are not enabled for %s (class file version %u.%u). Try running with "
                      "'--enable-preview'",
                      c->name, major, minor);
}

static void check_this_class(FormatChecker *c) {
    Bytes name =
        format_class_name(c, format_read_index(c, CONSTANT_CLASS, "Invalid this class index %u in constant pool"));
    REQUIRE(c, !text_starts_with(name, '['), "Bad class name");
    if (c->rules->name && !c->rules->hidden && !bytes_are(name, c->name))
        format_refuse(c, FORMAT_OTHER_CLASS, "%s (wrong name: %.*s)", c->name, TEXT_OF(name));
    c->name = memcpy(arena_alloc(c->arena, name.length + 1), name.data, name.length);
}

static bool is_object(const FormatChecker *c) { return strcmp(c->name, "java/lang/Object") == 0; }

static Bytes check_superclass(FormatChecker *c) {
    uint32_t index = format_read(c, 2);
    REQUIRE(c, index ? format_has(c, index, CONSTANT_CLASS) : is_object(c), "Invalid superclass index %u", index);
    Bytes name = format_class_name(c, index);
    REQUIRE(c, !text_starts_with(name, '['), "Bad superclass name");
    return name;
}

static uint32_t check_interfaces(FormatChecker *c) {
    uint32_t count = format_read(c, 2);
    FormatKey *names = ARENA_NEW(c->arena, FormatKey, count);
    for (uint32_t i = 0; i < count && format_ok(c); i++) {
        uint32_t index = format_read_index(c, CONSTANT_CLASS, "Interface name has bad constant pool index %u");
        names[i].first = format_class_name(c, index);
        REQUIRE(c, !text_starts_with(names[i].first, '['), "Bad interface name");
        if (format_ok(c) && c->rules->meet_interface &&
            !c->rules->meet_interface(c->rules->context, c->name, names[i].first))
            c->verdict = FORMAT_INTERRUPTED;
    }
    const FormatKey *twice = format_find_duplicate(c, names, count);
    REQUIRE(c, !twice, "Duplicate interface name \"%.*s\"", TEXT_OF(twice->first));
    return count;
}

static void check_body(FormatChecker *c) {
    ConstantTag module_tag = format_check_constants(c);
    format_need(c, 8);
    c->file.access = format_check_class_access(c, format_read(c, 2), 0);
    REQUIRE(c, !module_tag, "Unknown constant tag %u", module_tag);
    check_this_class(c);
    Bytes super = check_superclass(c);
    uint32_t interface_count = check_interfaces(c);
    format_check_fields(c);
    format_check_methods(c);
    format_check_class_attributes(c);
    if (c->at != c->file.length) format_refuse(c, FORMAT_MALFORMED, "Extra bytes at the end of class file %s", c->name);
    REQUIRE(c, !interface_count || !is_object(c), "java.lang.Object cannot implement an interface");
    REQUIRE(c, !(c->file.access & ACC_INTERFACE) || bytes_are(super, "java/lang/Object"),
            "Interfaces must have java.lang.Object as superclass");
}

FormatVerdict format_check(Bytes bytes, const FormatRules *rules, char **message) {
    SCRATCH_ARENA(arena);
    FormatChecker c = {.file = {.bytes = bytes.data, .length = bytes.length},
                       .rules = rules,
                       .name = rules->name ? rules->name : "<Unknown>",
                       .arena = &arena,
                       .last_bootstrap = -1};
    check_header(&c);
    if (format_ok(&c)) check_body(&c);
    *message = c.message;
    return c.verdict;
}
