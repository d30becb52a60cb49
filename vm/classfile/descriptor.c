#include "vm/classfile/descriptor.h"

#include <string.h>

const char *descriptor_result(const char *method_descriptor) {
    const char *p = method_descriptor + 1;
    while (*p != ')') p = descriptor_skip(p);
    return p + 1;
}

void descriptor_parameter_types(const char *method_descriptor, char types[MAX_ARGUMENTS]) {
    for (const char *p = method_descriptor + 1; *p != ')'; p = descriptor_skip(p)) *types++ = descriptor_type(p);
    *types = '\0';
}

uint32_t descriptor_parameter_count(const char *method_descriptor) {
    uint32_t count = 0;
    for (const char *p = method_descriptor + 1; *p != ')'; p = descriptor_skip(p)) count++;
    return count;
}

uint32_t descriptor_parameter_slots(const char *method_descriptor) {
    uint32_t slots = 0;
    for (const char *p = method_descriptor + 1; *p != ')'; p = descriptor_skip(p)) slots += 1 + type_is_wide(*p);
    return slots;
}

char type_in_register(char letter) { return strchr("ZBCS", letter) ? 'I' : descriptor_type(&letter); }

uint32_t type_size(char type) {
    switch (type) {
    case 'Z':
    case 'B': return 1;
    case 'C':
    case 'S': return 2;
    case 'J':
    case 'D': return 8;
    default: return 4;
    }
}

const char *type_primitive_name(char type) {
    switch (type) {
    case 'Z': return "boolean";
    case 'B': return "byte";
    case 'C': return "char";
    case 'S': return "short";
    case 'I': return "int";
    case 'J': return "long";
    case 'F': return "float";
    case 'D': return "double";
    case 'V': return "void";
    default: return NULL;
    }
}

char *name_with_dots(char *internal_name) {
    for (char *slash = internal_name; (slash = strchr(slash, '/'));) *slash = '.';
    return internal_name;
}

char *name_with_slashes(char *binary_name) {
    for (char *dot = binary_name; (dot = strchr(dot, '.'));) *dot = '/';
    return binary_name;
}

char *descriptor_source_type(const char *field_descriptor) {
    size_t dimensions = strspn(field_descriptor, "[");
    const char *element = field_descriptor + dimensions;
    const char *name = *element == 'L' ? element + 1 : type_primitive_name(*element);
    size_t length = strcspn(name, ";");
    char *text = checked_calloc(length + 2 * dimensions + 1, 1);
    name_with_dots(memcpy(text, name, length));
    for (size_t i = 0; i < 2 * dimensions; i++) text[length + i] = "[]"[i % 2];
    return text;
}

static char *source_parameters(const char *method_descriptor) {
    char *text = checked_strdup("");
    for (const char *p = method_descriptor + 1; *p != ')'; p = descriptor_skip(p)) {
        AUTO_FREE char *before = text;
        AUTO_FREE char *type = descriptor_source_type(p);
        text = checked_format("%s%s%s", before, *before ? ", " : "", type);
    }
    return text;
}

char *descriptor_source_method(const char *method_descriptor, const char *owner, const char *name) {
    AUTO_FREE char *result = descriptor_source_type(descriptor_result(method_descriptor));
    AUTO_FREE char *parameters = source_parameters(method_descriptor);
    return checked_format("%s %s%s%s(%s)", result, owner ? owner : "", owner ? "." : "", name, parameters);
}
