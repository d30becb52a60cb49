/* format_code.c: checks a Code attribute (JVMS 4.7.3). Its instructions are left to the verifier. */
#include "vm/base/vec.h"
#include "vm/classfile/format_checker.h"

enum { MAX_CODE_BYTES = 65535 };

/* A row is known by its range and name, which are its first six bytes, and by its slot. */
typedef VEC(FormatKey) Variables;

typedef struct {
    uint32_t max_locals, code_bytes;
    Variables variables, generic_variables;
} CodeFacts;

static void check_handlers(FormatChecker *c, uint32_t code_bytes) {
    for (uint32_t count = format_read_count(c, 8); count--;) {
        uint32_t start = format_read(c, 2), end = format_read(c, 2);
        REQUIRE(c, start < end && end <= code_bytes, "Illegal exception table range");
        REQUIRE(c, format_read(c, 2) < code_bytes, "Illegal exception table handler");
        uint32_t type = format_read(c, 2);
        REQUIRE(c, !type || format_has(c, type, CONSTANT_CLASS), "Catch type in exception table has bad constant type");
    }
}

static void check_lines(FormatChecker *c, uint32_t length, uint32_t code_bytes) {
    uint32_t count = format_read(c, 2);
    REQUIRE(c, length == 2 + 4 * count, "LineNumberTable attribute has wrong length");
    if (!format_need(c, 4 * count)) return;
    while (count--) REQUIRE(c, format_read(c, 4) >> 16 < code_bytes, "Invalid pc in LineNumberTable");
}

static void check_variable(FormatChecker *c, const CodeFacts *facts, const char *table, bool is_generic) {
    uint32_t start = format_read(c, 2), length = format_read(c, 2), name = format_read(c, 2);
    uint32_t descriptor = format_read(c, 2), slot = format_read(c, 2);
    REQUIRE(c, start < facts->code_bytes, "Invalid start_pc %u in %s", start, table);
    REQUIRE(c, start + length <= facts->code_bytes, "Invalid length %u in %s", length, table);
    REQUIRE(c, format_has(c, name, CONSTANT_UTF8), "Name index %u in %s has bad constant type", name, table);
    REQUIRE(c, format_has(c, descriptor, CONSTANT_UTF8), "Signature index %u in %s has bad constant type", descriptor,
            table);
    Bytes type = format_text(c, descriptor);
    format_check_field_name(c, format_text(c, name));
    if (!is_generic) format_check_field_descriptor(c, format_text(c, name), type);
    bool is_wide = !is_generic && (bytes_are(type, "J") || bytes_are(type, "D"));
    REQUIRE(c, slot + is_wide < facts->max_locals, "Invalid index %u in %s", slot, table);
}

static void check_variables(FormatChecker *c, CodeFacts *facts, uint32_t length, bool is_generic) {
    const char *table = is_generic ? "LocalVariableTypeTable" : "LocalVariableTable";
    Variables *rows = is_generic ? &facts->generic_variables : &facts->variables;
    uint32_t count = format_read(c, 2);
    REQUIRE(c, length == 2 + VARIABLE_ROW_BYTES * count, "%s has wrong length", table);
    if (!format_need(c, VARIABLE_ROW_BYTES * count)) return;
    while (count--) {
        const uint8_t *row = c->file.bytes + c->at;
        check_variable(c, facts, table, is_generic);
        VEC_PUSH(*rows, (FormatKey){{row, 6}, {row + 8, 2}});
    }
}

static Bytes variable_name(const FormatChecker *c, const FormatKey *row) {
    return format_text(c, read_u2(row->first.data + 4));
}

static void match_variables(FormatChecker *c, CodeFacts *facts) {
    Variables *plain = &facts->variables, *generic = &facts->generic_variables;
    if (!plain->count || c->file.major < JAVA_5) return;
    const FormatKey *twice = format_find_duplicate(c, plain->items, plain->count);
    REQUIRE(c, !twice, "Duplicated LocalVariableTable attribute entry for '%.*s'", TEXT_OF(variable_name(c, twice)));
    if (!format_ok(c)) return;
    FOR_EACH (row, *generic)
        if (!bsearch(row, plain->items, plain->count, sizeof *row, format_compare_keys))
            format_refuse(c, FORMAT_MALFORMED, "LVTT entry for '%.*s' in class file %s does not match any LVT entry",
                          TEXT_OF(variable_name(c, row)), c->name);
    twice = format_find_duplicate(c, generic->items, generic->count);
    REQUIRE(c, !twice, "Duplicated LocalVariableTypeTable attribute entry for '%.*s'",
            TEXT_OF(variable_name(c, twice)));
}

static void check_code_attributes(FormatChecker *c, CodeFacts *facts) {
    AttributeWalk walk = format_attributes(c, "Invalid code attribute name index %u", "");
    while (format_next_attribute(c, &walk, ATTRIBUTE_BIT(StackMapTable))) {
        if (walk.kind == ATTRIBUTE_LineNumberTable)
            check_lines(c, walk.length, facts->code_bytes);
        else if (walk.kind == ATTRIBUTE_LocalVariableTable || walk.kind == ATTRIBUTE_LocalVariableTypeTable)
            check_variables(c, facts, walk.length, walk.kind == ATTRIBUTE_LocalVariableTypeTable);
        else
            format_skip(c, walk.length);
    }
}

void format_check_code(FormatChecker *c, uint32_t length, uint32_t argument_slots) {
    uint32_t start = c->at;
    format_need(c, 8);
    format_skip(c, 2);
    CodeFacts facts = {.max_locals = format_read(c, 2)};
    facts.code_bytes = format_read(c, 4);
    REQUIRE(c, argument_slots <= facts.max_locals, "Arguments can't fit into locals");
    REQUIRE(c, facts.code_bytes && facts.code_bytes <= MAX_CODE_BYTES, "Invalid method Code length %u",
            facts.code_bytes);
    format_skip(c, facts.code_bytes);
    check_handlers(c, facts.code_bytes);
    check_code_attributes(c, &facts);
    REQUIRE(c, c->at - start == length, "Code segment has wrong length");
    match_variables(c, &facts);
    VEC_FREE(facts.variables);
    VEC_FREE(facts.generic_variables);
}
