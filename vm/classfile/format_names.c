/* format_names.c: checks names and descriptors (JVMS 4.2 and 4.3). */
#include "vm/classfile/format_checker.h"

typedef enum { NAME_OF_CLASS, NAME_OF_FIELD, NAME_OF_METHOD } NameKind;

static bool is_unqualified(const uint8_t *start, const uint8_t *end, NameKind kind) {
    for (const uint8_t *p = start; p < end; p++) {
        if (likely(*p > '[')) continue;
        if (*p == '.' || *p == ';' || *p == '[') return false;
        if (*p == '/' && (kind != NAME_OF_CLASS || p == start || p + 1 == end || p[1] == '/')) return false;
        if ((*p == '<' || *p == '>') && kind == NAME_OF_METHOD) return false;
    }
    return start < end;
}

/* Before Java 5, names had to be those of the Java language. All that lies beyond ASCII is taken for a letter. */
static bool is_identifier(const uint8_t *start, const uint8_t *end, NameKind kind) {
    for (const uint8_t *p = start; p < end; p++) {
        bool letter = *p >= 0x80 || *p == '_' || *p == '$' || ((*p | 0x20) >= 'a' && (*p | 0x20) <= 'z');
        bool digit = *p >= '0' && *p <= '9' && p > start;
        bool separator = *p == '/' && kind == NAME_OF_CLASS && (p == start || p[-1] != '/');
        if (!letter && !digit && !separator) return false;
    }
    return start < end;
}

static bool is_legal(const FormatChecker *c, Bytes name, NameKind kind) {
    if (c->rules->lenient_names) return name.length > 0;
    return (c->file.major < JAVA_5 ? is_identifier : is_unqualified)(name.data, name.data + name.length, kind);
}

static const uint8_t *skip_class_type(FormatChecker *c, const uint8_t *name, const uint8_t *end) {
    const uint8_t *semicolon = memchr(name, ';', end - name);
    if (!semicolon) return NULL;
    if (c->file.major < JAVA_5) return is_identifier(name, semicolon, NAME_OF_CLASS) ? semicolon + 1 : NULL;
    REQUIRE(c, is_unqualified(name, semicolon, NAME_OF_CLASS),
            "Class name is empty or contains illegal character in descriptor");
    return semicolon + 1;
}

/* The place after one field descriptor, or NULL if there is none. */
static const uint8_t *skip_type(FormatChecker *c, const uint8_t *start, const uint8_t *end) {
    const uint8_t *p = start;
    while (p < end && *p == '[') p++;
    REQUIRE(c, p - start <= MAX_ARRAY_DIMENSIONS, "Array type descriptor has more than 255 dimensions");
    if (p == end) return NULL;
    if (*p == 'L') return skip_class_type(c, p + 1, end);
    return strchr("IZJBCDFS", *p) ? p + 1 : NULL; /* no CONSTANT_UTF8 holds a zero byte */
}

static bool is_field_descriptor(FormatChecker *c, Bytes text) {
    return skip_type(c, text.data, text.data + text.length) == text.data + text.length;
}

void format_check_class_name(FormatChecker *c, Bytes name) {
    bool legal = text_starts_with(name, '[') ? is_field_descriptor(c, name) : is_legal(c, name, NAME_OF_CLASS);
    REQUIRE(c, legal, "Illegal class name \"%.*s\"", TEXT_OF(name));
}

void format_check_field_name(FormatChecker *c, Bytes name) {
    if (!is_legal(c, name, NAME_OF_FIELD))
        format_refuse(c, FORMAT_MALFORMED, "Illegal field name \"%.*s\" in class %s", TEXT_OF(name), c->name);
}

void format_check_method_name(FormatChecker *c, Bytes name) {
    bool legal = text_starts_with(name, '<') ? bytes_are(name, "<init>") || bytes_are(name, "<clinit>")
                                             : is_legal(c, name, NAME_OF_METHOD);
    if (!legal) format_refuse(c, FORMAT_MALFORMED, "Illegal method name \"%.*s\" in class %s", TEXT_OF(name), c->name);
}

void format_refuse_descriptor(FormatChecker *c, const char *kind, Bytes name, Bytes descriptor) {
    format_refuse(c, FORMAT_MALFORMED, "%s \"%.*s\" in class %s has illegal signature \"%.*s\"", kind, TEXT_OF(name),
                  c->name, TEXT_OF(descriptor));
}

void format_check_field_descriptor(FormatChecker *c, Bytes name, Bytes descriptor) {
    if (!is_field_descriptor(c, descriptor)) format_refuse_descriptor(c, "Field", name, descriptor);
}

uint32_t format_check_method_descriptor(FormatChecker *c, Bytes name, Bytes descriptor) {
    const uint8_t *end = descriptor.data + descriptor.length;
    const uint8_t *p = text_starts_with(descriptor, '(') ? descriptor.data + 1 : NULL;
    uint32_t slots = 0;
    for (; p && p < end && *p != ')'; p = skip_type(c, p, end)) slots += *p == 'J' || *p == 'D' ? 2 : 1;
    bool legal = p && p < end && !(slots && c->file.major >= JAVA_7 && bytes_are(name, "<clinit>"));
    if (legal) {
        Bytes result = {p + 1, end - p - 1};
        legal = bytes_are(result, "V") || (!text_starts_with(name, '<') && is_field_descriptor(c, result));
    }
    if (!legal) format_refuse_descriptor(c, "Method", name, descriptor);
    return slots;
}
