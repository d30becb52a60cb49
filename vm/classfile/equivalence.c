#include "vm/classfile/equivalence.h"

#include "vm/classfile/bytecode.h"

#include <string.h>

/* Dynamic constants may lead to one another in circles. */
enum { MOST_CONSTANTS_FOLLOWED = 2000 };

typedef struct {
    const ClassFile *a, *b;
    uint32_t followed;
} Comparison;

static bool same_constant(Comparison *c, uint16_t a_index, uint16_t b_index);

static bool same_indices(Comparison *c, const uint8_t *a, const uint8_t *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!same_constant(c, read_u2(a + 2 * i), read_u2(b + 2 * i))) return false;
    return true;
}

static bool same_bootstrap(Comparison *c, uint16_t a_number, uint16_t b_number) {
    const uint8_t *a = classfile_bootstrap_method(c->a, a_number), *b = classfile_bootstrap_method(c->b, b_number);
    uint16_t arguments = read_u2(a + 2);
    return arguments == read_u2(b + 2) && same_indices(c, a, b, 1) && same_indices(c, a + 4, b + 4, arguments);
}

static bool same_constant(Comparison *c, uint16_t a_index, uint16_t b_index) {
    ConstantTag tag = classfile_tag(c->a, a_index);
    if (!tag || tag != classfile_tag(c->b, b_index) || ++c->followed > MOST_CONSTANTS_FOLLOWED) return false;
    const uint8_t *a = classfile_constant(c->a, a_index), *b = classfile_constant(c->b, b_index);
    switch (tag) {
    case CONSTANT_UTF8: return bytes_equal(classfile_utf8(c->a, a_index), classfile_utf8(c->b, b_index));
    case CONSTANT_INTEGER ... CONSTANT_DOUBLE: return memcmp(a, b, classfile_constant_size(tag)) == 0;
    case CONSTANT_METHOD_HANDLE: return *a == *b && same_indices(c, a + 1, b + 1, 1);
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC: return same_indices(c, a + 2, b + 2, 1) && same_bootstrap(c, read_u2(a), read_u2(b));
    default: return same_indices(c, a, b, classfile_constant_size(tag) / 2);
    }
}

bool equivalence_of_constants(const ClassFile *a, uint16_t a_index, const ClassFile *b, uint16_t b_index) {
    return (!a_index && !b_index) || same_constant(&(Comparison){a, b, 0}, a_index, b_index);
}

static bool same_instructions(const ClassFile *a, const CodeAttribute *a_code, const ClassFile *b,
                              const CodeAttribute *b_code) {
    Bytecode x, y;
    for (uint32_t bci = 0; bci < a_code->length; bci += x.length) {
        if (!bytecode_decode(a_code, bci, &x) || !bytecode_decode(b_code, bci, &y)) return false;
        OperandFormat format = opcode_info[x.opcode].format;
        bool names_constant = format >= FMT_CONSTANT1 && format <= FMT_CONSTANT_PADDED;
        if (memcmp(a_code->bytecodes + bci, b_code->bytecodes + bci, names_constant ? 1 : x.length) != 0) return false;
        if (names_constant && (x.extra != y.extra || !equivalence_of_constants(a, x.operand, b, y.operand)))
            return false;
    }
    return true;
}

static bool same_handlers(const ClassFile *a, const CodeAttribute *a_code, const ClassFile *b,
                          const CodeAttribute *b_code) {
    for (uint32_t i = 0; i < a_code->handler_count; i++) {
        ExceptionHandler x = classfile_handler(a_code, i), y = classfile_handler(b_code, i);
        if (x.start != y.start || x.end != y.end || x.target != y.target ||
            !equivalence_of_constants(a, x.catch_type, b, y.catch_type))
            return false;
    }
    return true;
}

bool equivalence_of_code(const ClassFile *a, uint32_t a_method, const ClassFile *b, uint32_t b_method) {
    CodeAttribute x = classfile_code(a, a_method), y = classfile_code(b, b_method);
    return x.length == y.length && x.max_stack == y.max_stack && x.max_locals == y.max_locals &&
           x.handler_count == y.handler_count && same_instructions(a, &x, b, &y) && same_handlers(a, &x, b, &y);
}

static bool same_at(const ClassFile *a, const uint8_t *a_index, const ClassFile *b, const uint8_t *b_index) {
    return equivalence_of_constants(a, read_u2(a_index), b, read_u2(b_index));
}

/* In any order. The classes start at `first` in the attribute's body. */
static bool same_classes(const ClassFile *a, const ClassFile *b, const char *attribute, uint32_t first) {
    Bytes x = classfile_attribute(a, a->attributes, attribute), y = classfile_attribute(b, b->attributes, attribute);
    if (x.length != y.length) return false;
    for (uint32_t at = first; at < x.length; at += 2) {
        bool is_listed = same_at(a, x.data + at, b, y.data + at);
        for (uint32_t other = first; !is_listed && other < y.length; other += 2)
            is_listed = same_at(a, x.data + at, b, y.data + other);
        if (!is_listed) return false;
    }
    return true;
}

static bool same_components(const ClassFile *a, const ClassFile *b) {
    const uint8_t *x = classfile_attribute(a, a->attributes, "Record").data;
    const uint8_t *y = classfile_attribute(b, b->attributes, "Record").data;
    if (!x || !y) return x == y;
    uint16_t count = read_u2(x);
    if (count != read_u2(y)) return false;
    for (x += 2, y += 2; count--; x = classfile_next_component(a, x), y = classfile_next_component(b, y))
        if (!same_at(a, x, b, y) || !same_at(a, x + 2, b, y + 2)) return false;
    return true;
}

bool equivalence_of_memberships(const ClassFile *a, const ClassFile *b) {
    return same_classes(a, b, "NestHost", 0) && same_classes(a, b, "NestMembers", 2) &&
           same_classes(a, b, "PermittedSubclasses", 2) && same_components(a, b);
}
