/* format_checker.h: what the parts of the format check share. Only the first fault is kept, and it ends the input, so
 * the checks read on without testing each step: every read and look-up here is safe whatever came before.
 * They run in HotSpot's order and use its words, since programs print them. */
#pragma once

#include "vm/classfile/classfile.h"
#include "vm/classfile/format_check.h"

#include <string.h>

typedef struct {
    ClassFile file; /* filled in as far as it has been read */
    uint32_t at;
    const char *name; /* of the class, for messages */
    Arena *arena;
    int32_t last_bootstrap; /* the highest bootstrap method that a constant uses, or -1 */
    const FormatRules *rules;
    FormatVerdict verdict;
    char *message;
} FormatChecker;

void format_refuse(FormatChecker *c, FormatVerdict verdict, const char *format, ...) COLD PRINTF_LIKE(3);
/* Adds " in class file NAME". */
void format_fault(FormatChecker *c, const char *format, ...) COLD PRINTF_LIKE(2);
#define REQUIRE(c, condition, ...) (likely(condition) ? (void)0 : format_fault(c, __VA_ARGS__))

static inline bool format_ok(const FormatChecker *c) { return c->verdict == FORMAT_OK; }

static inline bool format_need(FormatChecker *c, uint64_t bytes) {
    if (unlikely(bytes > c->file.length - c->at)) format_refuse(c, FORMAT_MALFORMED, "Truncated class file");
    return format_ok(c);
}

static inline void format_skip(FormatChecker *c, uint32_t bytes) {
    if (format_need(c, bytes)) c->at += bytes;
}

static inline uint32_t format_read(FormatChecker *c, uint32_t bytes) {
    if (!format_need(c, bytes)) return 0;
    const uint8_t *p = c->file.bytes + c->at;
    c->at += bytes;
    return bytes == 1 ? *p : bytes == 2 ? read_u2(p) : read_u4(p);
}

/* Reads a count, and checks that there is room for that many rows. */
static inline uint32_t format_read_count(FormatChecker *c, uint32_t row_bytes) {
    uint32_t count = format_read(c, 2);
    return format_need(c, count * row_bytes) ? count : 0;
}

static inline bool format_has(const FormatChecker *c, uint32_t index, ConstantTag tag) {
    return classfile_tag(&c->file, index) == tag;
}

/* Empty unless the constant is a CONSTANT_UTF8. */
static inline Bytes format_text(const FormatChecker *c, uint32_t index) {
    return format_has(c, index, CONSTANT_UTF8) ? classfile_utf8(&c->file, index) : (Bytes){c->file.bytes, 0};
}

/* Empty unless the constant is a CONSTANT_CLASS. */
static inline Bytes format_class_name(const FormatChecker *c, uint32_t index) {
    return format_text(c, format_has(c, index, CONSTANT_CLASS) ? classfile_text_index(&c->file, index) : 0);
}

static inline bool text_starts_with(Bytes text, char first) { return text.length && text.data[0] == (uint8_t)first; }

/* Reads the index of a constant that must have this tag. The message takes the index. */
uint32_t format_read_index(FormatChecker *c, ConstantTag tag, const char *message);

/* What must be unique among the rows of a table. */
typedef struct {
    Bytes first, second;
} FormatKey;

int format_compare_keys(const void *a, const void *b);
/* Sorts the keys. NULL if they all differ, or if there has been a fault. */
const FormatKey *format_find_duplicate(const FormatChecker *c, FormatKey *keys, uint32_t count);

/* Walks an attribute table. Each attribute is announced with the cursor at its body, which the caller consumes. */
typedef struct {
    const char *bad_name; /* the message for a name that is no CONSTANT_UTF8; it takes the index */
    const char *holder;   /* " for field", as in "Multiple Signature attributes for field" */
    uint32_t remaining, seen;
    AttributeKind kind;
    uint32_t length;
} AttributeWalk;

#define ATTRIBUTE_BIT(kind) (1U << ATTRIBUTE_##kind)
#define ANNOTATION_ATTRIBUTES                                                                \
    (ATTRIBUTE_BIT(RuntimeVisibleAnnotations) | ATTRIBUTE_BIT(RuntimeInvisibleAnnotations) | \
     ATTRIBUTE_BIT(RuntimeVisibleTypeAnnotations) | ATTRIBUTE_BIT(RuntimeInvisibleTypeAnnotations))

AttributeWalk format_attributes(FormatChecker *c, const char *bad_name, const char *holder);
/* `unique` has the bits of the kinds that may appear only once. */
bool format_next_attribute(FormatChecker *c, AttributeWalk *walk, uint32_t unique);
/* Synthetic and Deprecated. `holder` is "field", "method" or "classfile". */
void format_check_marker(FormatChecker *c, const AttributeWalk *walk, const char *holder);
void format_check_signature_index(FormatChecker *c);

/* format_names.c */
void format_check_class_name(FormatChecker *c, Bytes name);
void format_check_field_name(FormatChecker *c, Bytes name);
void format_check_method_name(FormatChecker *c, Bytes name);
void format_check_field_descriptor(FormatChecker *c, Bytes name, Bytes descriptor);
/* Returns the number of local slots that the parameters take. */
uint32_t format_check_method_descriptor(FormatChecker *c, Bytes name, Bytes descriptor);
void format_refuse_descriptor(FormatChecker *c, const char *kind, Bytes name, Bytes descriptor);

/* format_constants.c. Returns the tag of a constant that only a module may have, or 0. */
ConstantTag format_check_constants(FormatChecker *c);

/* format_members.c */
void format_check_fields(FormatChecker *c);
void format_check_methods(FormatChecker *c);

/* format_code.c */
void format_check_code(FormatChecker *c, uint32_t length, uint32_t argument_slots);

/* format_class.c */
uint16_t format_check_class_access(FormatChecker *c, uint16_t access, uint16_t also_known);
void format_check_class_attributes(FormatChecker *c);
