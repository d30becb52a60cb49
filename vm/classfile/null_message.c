#include "vm/classfile/null_message.h"

#include "vm/base/text_stream.h"
#include "vm/classfile/descriptor.h"
#include "vm/classfile/operand_origins.h"

#include <stdio.h>
#include <string.h>

/* How many fields and elements an expression is followed through, and how many indices within indices. */
enum { MAX_STEPS = 5, MAX_NESTING = 8 };

typedef struct {
    const NullSite *site;
    OperandOrigins **before;
    FILE *out;
} Message;

static void print_constant(const Message *m, uint16_t index) {
    Bytes text = classfile_utf8(m->site->file, index);
    fwrite(text.data, 1, text.length, m->out);
}

static MemberRef member_of(const Message *m, const Bytecode *instruction) {
    return classfile_member_ref(m->site->file, instruction->operand);
}

static void print_qualified_member(const Message *m, MemberRef member) {
    const ClassFile *file = m->site->file;
    Bytes name = classfile_class_name(file, member.owner);
    AUTO_FREE char *owner =
        member.owner == file->this_class ? checked_strdup(m->site->class_name) : checked_format("%.*s", TEXT_OF(name));
    bool is_familiar = strcmp(owner, "java/lang/Object") == 0 || strcmp(owner, "java/lang/String") == 0;
    fprintf(m->out, "%s.", is_familiar ? strrchr(owner, '/') + 1 : name_with_dots(owner));
    print_constant(m, member.name);
}

static void print_method(const Message *m, MemberRef member) {
    print_qualified_member(m, member);
    const char *first = (const char *)classfile_utf8(m->site->file, member.descriptor).data + 1;
    fputc('(', m->out);
    for (const char *p = first; *p != ')'; p = descriptor_skip(p)) {
        AUTO_FREE char *type = descriptor_source_type(p);
        /* By prefix, so StringBuilder is shortened too. */
        bool is_familiar = !strncmp(type, "java.lang.Object", 16) || !strncmp(type, "java.lang.String", 16);
        fprintf(m->out, "%s%s", p == first ? "" : ", ", is_familiar ? type + strlen("java.lang.") : type);
    }
    fputc(')', m->out);
}

/* The constant with the local's name, or 0. */
static uint16_t variable_name(const NullSite *site, uint32_t bci, uint32_t local) {
    for (AttributeCursor table = classfile_attributes(site->file, site->code.attributes);
         classfile_next_attribute(&table);) {
        if (classfile_attribute_kind(site->file, table.name) != ATTRIBUTE_LocalVariableTable) continue;
        for (const uint8_t *row = table.body.data + 2; row < table.next; row += VARIABLE_ROW_BYTES)
            if (bci >= read_u2(row) && bci - read_u2(row) <= read_u2(row + 2) && read_u2(row + 8) == local)
                return read_u2(row + 4);
    }
    return 0;
}

/* Counted from 1; 0 if the local is no parameter's. */
static uint32_t parameter_number(const NullSite *site, uint32_t local) {
    uint32_t number = 1, slot = !site->is_static;
    for (const char *p = site->descriptor + 1; *p != ')' && slot <= local; p = descriptor_skip(p), number++)
        if ((slot += 1 + type_is_wide(*p)) > local) return number;
    return 0;
}

static void print_local(const Message *m, uint32_t bci, uint32_t local, const OperandOrigins *state) {
    uint16_t name = variable_name(m->site, bci, local);
    bool is_unchanged = local < TRACKED_LOCALS && !(state->written_locals >> local & 1);
    uint32_t parameter = is_unchanged ? parameter_number(m->site, local) : 0;
    if (name)
        print_constant(m, name);
    else if (is_unchanged && local == 0 && !m->site->is_static)
        fputs("this", m->out);
    else
        fprintf(m->out, parameter ? "<parameter%u>" : "<local%u>", parameter ? parameter : local);
}

/* The instruction that pushed the slot `depth` below the top at `bci`; ORIGIN_UNKNOWN if that is not one alone. */
static int32_t find_source(const Message *m, uint32_t bci, uint32_t depth, Bytecode *source) {
    const OperandOrigins *state = m->before[bci];
    int32_t origin = state ? state->origins[state->count - 1 - depth] : ORIGIN_UNKNOWN;
    return origin != ORIGIN_UNKNOWN && bytecode_decode(&m->site->code, origin, source) ? origin : ORIGIN_UNKNOWN;
}

static bool is_call(Opcode opcode) { return opcode >= OP_invokevirtual && opcode <= OP_invokeinterface; }

/* Prints the expression whose value is in that slot, unless it is too long or of another kind. */
static bool print_expression(const Message *m, uint32_t bci, uint32_t depth, uint32_t steps, uint32_t nesting) {
    Bytecode source;
    int32_t origin = steps ? find_source(m, bci, depth, &source) : ORIGIN_UNKNOWN;
    if (origin == ORIGIN_UNKNOWN) return false;
    switch (source.opcode) {
    case OP_aconst_null: fputs("null", m->out); return true;
    case OP_iconst_m1 ... OP_iconst_5: fprintf(m->out, "%d", (int)source.opcode - OP_iconst_0); return true;
    case OP_bipush: fprintf(m->out, "%d", source.operand); return true;
    case OP_sipush: fprintf(m->out, "%u", (uint16_t)source.operand); return true;
    case OP_iload:
    case OP_aload: print_local(m, origin, source.operand, m->before[bci]); return true;
    case OP_iaload:
    case OP_aaload:
        if (!print_expression(m, origin, 1, steps - 1, nesting)) fputs("<array>", m->out);
        fputc('[', m->out);
        if (nesting == MAX_NESTING || !print_expression(m, origin, 0, steps, nesting + 1)) fputs("...", m->out);
        fputc(']', m->out);
        return true;
    case OP_getstatic: print_qualified_member(m, member_of(m, &source)); return true;
    case OP_getfield:
        if (print_expression(m, origin, 0, steps - 1, nesting)) fputc('.', m->out);
        print_constant(m, member_of(m, &source).name);
        return true;
    case OP_invokevirtual ... OP_invokeinterface: print_method(m, member_of(m, &source)); return true;
    default: return false;
    }
}

static void print_cause(const Message *m, uint32_t bci, uint32_t depth) {
    Bytecode source;
    if (find_source(m, bci, depth, &source) == ORIGIN_UNKNOWN) return;
    fputs(is_call(source.opcode) ? " because the return value of \"" : " because \"", m->out);
    if (print_expression(m, bci, depth, MAX_STEPS, 0)) fputs("\" is null", m->out);
}

/* False if the instruction uses no reference that could be null. */
static bool print_action(const Message *m, const Bytecode *instruction) {
    static const char *const arrays[] = {"int", "long", "float", "double", "object", "byte/boolean", "char", "short"};
    Opcode opcode = instruction->opcode;
    switch (opcode) {
    case OP_iaload ... OP_saload: fprintf(m->out, "Cannot load from %s array", arrays[opcode - OP_iaload]); return true;
    case OP_iastore ... OP_sastore:
        fprintf(m->out, "Cannot store to %s array", arrays[opcode - OP_iastore]);
        return true;
    case OP_arraylength: fputs("Cannot read the array length", m->out); return true;
    case OP_athrow: fputs("Cannot throw exception", m->out); return true;
    case OP_monitorenter: fputs("Cannot enter synchronized block", m->out); return true;
    case OP_monitorexit: fputs("Cannot exit synchronized block", m->out); return true;
    case OP_getfield:
    case OP_putfield:
        fprintf(m->out, "Cannot %s field \"", opcode == OP_getfield ? "read" : "assign");
        print_constant(m, member_of(m, instruction).name);
        break;
    case OP_invokevirtual:
    case OP_invokespecial:
    case OP_invokeinterface:
        /* A constructor's call is the top frame of an exception that the program made itself. */
        if (classfile_utf8_equals(m->site->file, member_of(m, instruction).name, "<init>")) return false;
        fputs("Cannot invoke \"", m->out);
        print_method(m, member_of(m, instruction));
        break;
    default: return false;
    }
    fputc('"', m->out);
    return true;
}

char *null_message(const NullSite *site, uint32_t bci) {
    Bytecode instruction;
    if (!bytecode_decode(&site->code, bci, &instruction)) return NULL;
    SCRATCH_ARENA(arena);
    TextStream text;
    Message m = {.site = site, .out = text_stream_open(&text)};
    bool explained = print_action(&m, &instruction);
    if (explained) {
        m.before = operand_origins_find(&arena, site->file, &site->code, bci);
        print_cause(&m, bci, operand_slots_popped(site->file, &instruction) - 1);
    }
    AUTO_FREE char *message = text_stream_close(&text);
    return explained ? checked_strdup(message) : NULL;
}
