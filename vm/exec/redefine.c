#include "vm/exec/redefine.h"

#include "vm/classfile/equivalence.h"
#include "vm/core/revision.h"
#include "vm/exec/code.h"
#include "vm/exec/probe.h"
#include "vm/exec/translate.h"
#include "vm/loader/class_block.h"

bool redefine_is_possible(const Class *klass) {
    for (uint32_t i = 0; i < klass->file.method_count; i++)
        if (klass->methods[i].code->is_vm_glue) return false;
    return klass->file.bytes && !klass->hidden;
}

bool redefine_fits(const Class *revision) {
    for (Method *method = revision->methods; method < revision->methods + revision->file.method_count; method++) {
        if (method_original(method)->code == &unprepared_code) continue;
        Code *code = translate(method);
        if (!code) return false;
        code_free(code);
    }
    return true;
}

static void make_obsolete(Code *code) {
    Method *copy = lowmem_alloc(sizeof *copy);
    *copy = *code->method;
    copy->flags |= METHOD_OBSOLETE;
    copy->code = code;
    code->method = copy;
}

static void retire_body(Method *method) {
    if (probe_has_shortcut(method)) probe_call_for_real(method);
    method->flags |= METHOD_REDEFINED;
    if (method->code == &unprepared_code) return;
    for (Code *code = method->code; code && !method_is_obsolete(code->method); code = code->replaced)
        make_obsolete(code);
}

void redefine_install(Class *revision) {
    Class *klass = revision->original;
    const Class *before = class_newest(klass);
    revision->revision = klass->revision;
    klass->revision = revision;
    for (Method *method = klass->methods; method < klass->methods + klass->file.method_count; method++) {
        if (method->access & (ACC_NATIVE | ACC_ABSTRACT)) continue;
        if (!equivalence_of_code(&before->file, method_in_version(method, before)->attributes, &revision->file,
                                 method_newest(method)->attributes))
            retire_body(method);
        code_retranslate(method);
    }
}
