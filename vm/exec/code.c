#include "vm/exec/code.h"

#include "vm/core/exception.h"
#include "vm/core/revision.h"
#include "vm/exec/compiler/compiler.h"
#include "vm/exec/probe.h"
#include "vm/exec/translate.h"
#include "vm/loader/class_block.h"
#include "vm/loader/fork_notes.h"
#include "vm/loader/member_lookup.h"
#include "vm/memory/pools.h"

#include <string.h>

#define VEC_BYTES(vec) ((vec).count * sizeof *(vec).items)

static void *append(char **cursor, const void *source, size_t bytes) {
    *cursor += bytes;
    return bytes ? memcpy(*cursor - bytes, source, bytes) : NULL;
}

/* The only cell of data that follows a call, linked or not, is its operands. */
bool code_is_call(const Code *code, uint32_t i) {
    RegisterOp op = code->info[i].op;
    if (op == R_UNLINKED) return i + 1 < code->insn_count && code->info[i + 1].op == R_DATA;
    return op >= R_CALL_STATIC && op <= R_CALL_OBJECT_INIT;
}

Code *code_assemble(const Emitter *e) {
    size_t local_bytes = e->local_count * sizeof(uint16_t);
    size_t bytes = sizeof(Code) + VEC_BYTES(e->insns) + VEC_BYTES(e->info) + VEC_BYTES(e->maps) +
                   VEC_BYTES(e->catches) + VEC_BYTES(e->argument_lists) + local_bytes;
    Code *code = lowmem_alloc(bytes);
    pools_code_bytes += bytes;
    *code = (Code){.frame_bytes = sizeof(Frame) + e->register_count * sizeof(Value) + e->padding,
                   .register_count = e->register_count,
                   .stack_base = e->local_count,
                   .method = e->method,
                   .insn_count = e->insns.count,
                   .catch_count = e->catches.count,
                   .block_bytes = bytes,
                   .heat = compiler_first_heat()};
    char *cursor = (char *)code->insns;
    append(&cursor, e->insns.items, VEC_BYTES(e->insns));
    code->info = append(&cursor, e->info.items, VEC_BYTES(e->info));
    code->reference_maps = append(&cursor, e->maps.items, VEC_BYTES(e->maps));
    code->catches = append(&cursor, e->catches.items, VEC_BYTES(e->catches));
    const uint16_t *lists = append(&cursor, e->argument_lists.items, VEC_BYTES(e->argument_lists));
    code->local_of_register = append(&cursor, e->local_of_register, local_bytes);
    for (uint32_t i = 0; i < code->insn_count; i++) {
        Insn *insn = &code->insns[i];
        if (code->info[i].op != R_DATA) insn->run = op_handler(code->info[i].op, insn);
        if (code_is_call(code, i) && call_operands(insn)->count > INLINE_ARGUMENTS)
            call_operands(insn)->all = low_from(lists + call_operands(insn)->all);
    }
    return code;
}

void code_set_op(Code *code, Insn *insn, RegisterOp op) {
    InsnInfo *info = &code->info[insn - code->insns];
    /* Machine code that starts here stays, and counts towards its own replacement. */
    if (insn->run == op_handler(info->op, insn)) insn->run = op_handler(op, insn);
    info->op = op;
}

bool code_prepare(Thread *t, Method *method, const Class *receiver) {
    if (method->code != &unprepared_code) return true;
    if (method->access & ACC_ABSTRACT)
        return lookup_throw_abstract(t, receiver ? receiver : method->owner, method, method);
    fork_notes_add_method(method);
    Code *code = translate(method_newest(method));
    if (!code) {
        AUTO_FREE char *name = method_external_name(method->owner, method->name, method->descriptor);
        return exception_throw(t, EXC_InternalError, "'%s' is too large for Spillway's interpreter", name);
    }
    method->code = code;
    return true;
}

void code_retranslate(Method *method) {
    if (method->code == &unprepared_code || method->code->is_vm_glue) return;
    compiler_discard(method->code);
    Code *code = translate(method_newest(method));
    if (!code) return; /* the probes make it too large */
    code->replaced = method->code;
    method->code = code;
}

void code_free(Code *code) {
    if (method_is_obsolete(code->method)) lowmem_free(code->method, sizeof(Method));
    pools_code_bytes -= code->block_bytes;
    lowmem_free(code, code->block_bytes);
}

void code_release(Class *klass) {
    for (Method *method = klass->methods; method < klass->methods + klass->file.method_count; method++) {
        probe_forget(method);
        for (Code *code = method->code, *earlier; code && code != &unprepared_code; code = earlier) {
            earlier = code->replaced;
            code_free(code);
        }
    }
}
