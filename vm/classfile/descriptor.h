/* descriptor.h: reads well-formed field and method descriptors. A "type" is a descriptor's first letter, with 'L'
 * standing for arrays too. */
#pragma once

#include "vm/base/base.h"

enum { MAX_ARGUMENTS = 256 };
/* The newarray instruction, libjava and HPROF all number the primitive types in this order, from the first code. */
#define ARRAY_TYPES "ZCFDBSIJ"
enum { FIRST_ARRAY_TYPE_CODE = 4 };

static inline char descriptor_type(const char *descriptor) { return *descriptor == '[' ? 'L' : *descriptor; }
static inline bool type_is_wide(char type) { return type == 'J' || type == 'D'; }
static inline char type_of_array_code(int code) { return ARRAY_TYPES[code - FIRST_ARRAY_TYPE_CODE]; }
/* What a register holds for a descriptor that starts with this letter: the narrow types are all 'I'. */
char type_in_register(char letter);

/* The place after one field descriptor. Parameters: `for (p = descriptor + 1; *p != ')'; p = descriptor_skip(p))`. */
static inline const char *descriptor_skip(const char *p) {
    while (*p == '[') p++;
    if (*p == 'L')
        while (*p != ';') p++;
    return p + 1;
}

const char *descriptor_result(const char *method_descriptor);
uint32_t descriptor_parameter_count(const char *method_descriptor);
uint32_t descriptor_parameter_slots(const char *method_descriptor); /* a long or double takes two */
/* Writes the type of each parameter and a NUL. */
void descriptor_parameter_types(const char *method_descriptor, char types[MAX_ARGUMENTS]);
uint32_t type_size(char type);              /* bytes in a field or array element */
const char *type_primitive_name(char type); /* "int" for 'I', "void" for 'V'; NULL for the rest */
char *name_with_dots(char *internal_name);  /* in place */
char *name_with_slashes(char *binary_name); /* in place */
/* As Java source writes them, in memory that the caller frees: "java.lang.String[]"; "void Owner.name(int, long)".
 * `owner` may be NULL. */
char *descriptor_source_type(const char *field_descriptor);
char *descriptor_source_method(const char *method_descriptor, const char *owner, const char *name);
