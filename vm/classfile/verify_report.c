/* verify_report.c: words a failure as HotSpot does, since programs print it. */
#include "vm/base/text_stream.h"
#include "vm/classfile/descriptor.h"
#include "vm/classfile/verify_context.h"

#include <stdarg.h>

enum { DUMP_ROW_BYTES = 16 };

static void print_text(FILE *out, Bytes text) { fwrite(text.data, 1, text.length, out); }

static void print_type(const Verifier *v, FILE *out, Type type) {
    static const char *const names[] = {"top",        "long",           "long_2nd",       "double",
                                        "double_2nd", "reference type", "category1 type", "category2 type",
                                        "integer",    "float",          "null",           "uninitializedThis"};
    if (type >= TYPE_NAMED)
        fprintf(out, "'%.*s'", TEXT_OF(verify_name_of(v, type)));
    else if (type >= TYPE_UNINITIALIZED)
        fprintf(out, "uninitialized %u", type - TYPE_UNINITIALIZED);
    else
        fputs(names[type], out);
}

static void print_evidence(const Verifier *v, FILE *out, Evidence evidence) {
    static const char *const origins[] = {
        [FROM_LOCAL] = " (current frame, locals[%u])", [FROM_STACK] = " (current frame, stack[%u])",
        [FROM_MAP_LOCAL] = " (stack map, locals[%u])", [FROM_MAP_STACK] = " (stack map, stack[%u])",
        [FROM_CONSTANT] = " (constant pool %u)",       [FROM_SIGNATURE] = " (from method signature)",
    };
    print_type(v, out, evidence.type);
    if (origins[evidence.origin]) fprintf(out, origins[evidence.origin], evidence.index);
}

static void print_reason(const Verifier *v, FILE *out, const Reason *reason) {
    fputs("  Reason:\n    ", out);
    if (reason->text) {
        fprintf(out, reason->text, reason->number);
    } else {
        fputs(reason->expected.origin ? "Type " : "Invalid type: ", out);
        print_evidence(v, out, reason->found);
    }
    if (reason->expected.origin) {
        fputs(" is not assignable to ", out);
        print_evidence(v, out, reason->expected);
    }
    fputc('\n', out);
}

static void print_types(const Verifier *v, FILE *out, const char *label, const Type *types, uint32_t count) {
    fprintf(out, "    %s: {", label);
    for (uint32_t i = 0; i < count; i++) {
        fputs(i ? ", " : " ", out);
        print_type(v, out, types[i]);
    }
    fputs(" }\n", out);
}

static void print_state(const Verifier *v, FILE *out, const char *title, const TypeState *state) {
    if (!state) return;
    fprintf(out, "  %s Frame:\n    bci: @%u\n    flags: {%s }\n", title, state->bci,
            state->this_uninitialized ? " flagThisUninit" : "");
    print_types(v, out, "locals", state->locals, state->local_count);
    print_types(v, out, "stack", state->stack, state == &v->state ? v->stack_count_before : state->stack_count);
}

static void print_location(const Verifier *v, FILE *out, uint32_t bci) {
    fputs("  Location:\n    ", out);
    print_text(out, v->host->name);
    fputc('.', out);
    print_text(out, classfile_utf8(v->file, v->method.name));
    print_text(out, classfile_utf8(v->file, v->method.descriptor));
    const char *name = "<invalid>";
    if (bci < v->code.length)
        name = v->code.bytecodes[bci] < OPCODE_COUNT ? opcode_info[v->code.bytecodes[bci]].name : "<illegal>";
    fprintf(out, " @%u: %s\n", bci, name);
}

static void print_code(const CodeAttribute *code, FILE *out) {
    fputs("  Bytecode:\n", out);
    for (uint32_t at = 0; at < ALIGN_UP(code->length + 1, DUMP_ROW_BYTES); at++) {
        if (at % DUMP_ROW_BYTES == 0) fprintf(out, "    %07x:", at);
        if (at % 2 == 0) fputc(' ', out);
        if (at < code->length)
            fprintf(out, "%02x", code->bytecodes[at]);
        else
            fputs("  ", out);
        if ((at + 1) % DUMP_ROW_BYTES == 0) fputc('\n', out);
    }
    if (code->handler_count) fputs("  Exception Handler Table:\n", out);
    for (uint32_t i = 0; i < code->handler_count; i++) {
        ExceptionHandler handler = classfile_handler(code, i);
        fprintf(out, "    bci [%u, %u] => handler: %u\n", handler.start, handler.end, handler.target);
    }
}

static void print_details(const Verifier *v, FILE *out, const Reason *reason) {
    fputs("\nException Details:\n", out);
    print_location(v, out, reason->bci ? *reason->bci : v->state.bci);
    print_reason(v, out, reason);
    print_state(v, out, "Current", reason->state);
    print_state(v, out, "Stackmap", reason->map);
    print_code(&v->code, out);
    verify_print_stack_maps(v, out);
}

static char *copy_text(Bytes text) { return checked_format("%.*s", TEXT_OF(text)); }

static void print_method(const Verifier *v, FILE *out) {
    AUTO_FREE char *descriptor = copy_text(classfile_utf8(v->file, v->method.descriptor));
    AUTO_FREE char *name = copy_text(classfile_utf8(v->file, v->method.name));
    AUTO_FREE char *owner = name_with_dots(copy_text(v->host->name));
    AUTO_FREE char *method = descriptor_source_method(descriptor, owner, name);
    fprintf(out, " in method '%s'", method);
}

static void record(Verifier *v, VerifyVerdict verdict, const Reason *reason, const char *format, va_list values) {
    if (!verify_ok(v)) return;
    v->verdict = verdict;
    TextStream text;
    FILE *out = text_stream_open(&text);
    vfprintf(out, format, values);
    if (reason) print_details(v, out, reason);
    if (verdict == VERIFY_MALFORMED) print_method(v, out);
    v->message = text_stream_close(&text);
}

void verify_reject(Verifier *v, const Reason *reason, const char *format, ...) {
    va_list values;
    va_start(values, format);
    record(v, VERIFY_REJECTED, reason, format, values);
    va_end(values);
}

void verify_refuse(Verifier *v, VerifyVerdict verdict, const char *format, ...) {
    va_list values;
    va_start(values, format);
    record(v, verdict, NULL, format, values);
    va_end(values);
}
