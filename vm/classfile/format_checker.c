#include "vm/classfile/format_checker.h"

#include <stdarg.h>
#include <stdlib.h>

static void record_fault(FormatChecker *c, FormatVerdict verdict, bool name_class, const char *format, va_list values) {
    if (!format_ok(c)) return;
    AUTO_FREE char *text = checked_format_list(format, values);
    c->message = name_class ? checked_format("%s in class file %s", text, c->name) : checked_strdup(text);
    c->verdict = verdict;
}

void format_refuse(FormatChecker *c, FormatVerdict verdict, const char *format, ...) {
    va_list values;
    va_start(values, format);
    record_fault(c, verdict, false, format, values);
    va_end(values);
}

void format_fault(FormatChecker *c, const char *format, ...) {
    va_list values;
    va_start(values, format);
    record_fault(c, FORMAT_MALFORMED, true, format, values);
    va_end(values);
}

uint32_t format_read_index(FormatChecker *c, ConstantTag tag, const char *message) {
    uint32_t index = format_read(c, 2);
    REQUIRE(c, format_has(c, index, tag), message, index);
    return index;
}

int format_compare_keys(const void *a, const void *b) {
    const FormatKey *left = a, *right = b;
    int order = bytes_compare(left->first, right->first);
    return order ? order : bytes_compare(left->second, right->second);
}

const FormatKey *format_find_duplicate(const FormatChecker *c, FormatKey *keys, uint32_t count) {
    if (count < 2 || !format_ok(c)) return NULL;
    qsort(keys, count, sizeof *keys, format_compare_keys);
    for (uint32_t i = 1; i < count; i++)
        if (format_compare_keys(&keys[i - 1], &keys[i]) == 0) return &keys[i];
    return NULL;
}

AttributeWalk format_attributes(FormatChecker *c, const char *bad_name, const char *holder) {
    return (AttributeWalk){.bad_name = bad_name, .holder = holder, .remaining = format_read(c, 2)};
}

bool format_next_attribute(FormatChecker *c, AttributeWalk *walk, uint32_t unique) {
    if (!walk->remaining || !format_need(c, 6)) return false;
    walk->remaining--;
    uint32_t name = format_read_index(c, CONSTANT_UTF8, walk->bad_name);
    walk->length = format_read(c, 4);
    if (!format_ok(c)) return false;
    walk->kind = classfile_attribute_kind(&c->file, name);
    REQUIRE(c, !(walk->seen & unique & 1U << walk->kind), "Multiple %.*s attributes%s", TEXT_OF(format_text(c, name)),
            walk->holder);
    walk->seen |= 1U << walk->kind;
    return format_ok(c);
}

void format_check_marker(FormatChecker *c, const AttributeWalk *walk, const char *holder) {
    REQUIRE(c, walk->length == 0, "Invalid %s %s attribute length %u",
            walk->kind == ATTRIBUTE_Synthetic ? "Synthetic" : "Deprecated", holder, walk->length);
}

void format_check_signature_index(FormatChecker *c) {
    format_read_index(c, CONSTANT_UTF8, "Invalid Signature attribute at constant pool index %u");
}
