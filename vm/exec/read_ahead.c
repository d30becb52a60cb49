#include "vm/exec/read_ahead.h"

#include "vm/classfile/bytecode.h"
#include "vm/core/revision.h"
#include "vm/exec/compiler/compiler.h"
#include "vm/exec/translate.h"
#include "vm/loader/class_drafts.h"
#include "vm/loader/fork_notes.h"

#include <string.h>
#include <sys/mman.h>

static ForkNotes *notes_of_children;

/* Each holder of a symbol writes to it, and so costs a fork a page. */
static void intern_names(const Class *klass, uint16_t index) {
    ConstantTag tag = classfile_tag(&klass->file, index);
    if (tag == CONSTANT_CLASS) class_name_at(klass, index);
    if (tag < CONSTANT_FIELD || tag > CONSTANT_INTERFACE_METHOD) return;
    MemberRef ref = classfile_member_ref(&klass->file, index);
    class_name_at(klass, ref.owner);
    class_symbol(klass, ref.name);
    class_symbol(klass, ref.descriptor);
}

/* A static synchronized method names its class's mirror, which a draft does not have. */
static bool can_translate(const Method *method) {
    bool locks_mirror = method->access & ACC_SYNCHRONIZED && method_is_static(method);
    return method->code == &unprepared_code && !(locks_mirror && method->owner->is_draft);
}

static void read_method(Method *method) {
    if (method->flags & METHOD_READ_AHEAD) return;
    method->flags |= METHOD_READ_AHEAD;
    Code *code = can_translate(method) ? translate(method_newest(method)) : NULL;
    if (code) method->code = code;
    CodeAttribute bytecode = method_bytecode(method);
    Bytecode op;
    for (uint32_t bci = 0; bytecode_decode(&bytecode, bci, &op); bci += op.length) {
        OperandFormat format = opcode_info[op.opcode].format;
        if (format >= FMT_CONSTANT1 && format <= FMT_CONSTANT_PADDED) intern_names(method->owner, op.operand);
    }
}

void read_ahead_after_child(Thread *t) {
    ForkNotes *notes = notes_of_children;
    if (!notes) return;
    for (const char *text = notes->names; text < notes->names + notes->name_bytes; text += strlen(text) + 1) {
        SCOPED_SYMBOL name = symbol_of(text);
        class_drafts_add(t, name);
    }
    for (uint32_t i = 0; i < notes->method_count; i++) read_method(low_to(notes->methods[i]));
    notes->name_bytes = notes->method_count = 0;
}

static void mark_present_classes(void) {
    for (Loader *loader = loaders; loader; loader = loader->next) {
        if (loader->newest_at_fork == loader->classes) continue;
        for (Class *klass = loader->classes; klass != loader->newest_at_fork; klass = klass->next)
            klass->predates_fork = true;
        loader->newest_at_fork = loader->classes;
    }
}

void read_ahead_before_fork(void) {
    if (!notes_of_children) {
        fork_notes = NULL; /* the marks are about to be this process's, and not its parent's */
        void *shared = mmap(NULL, sizeof(ForkNotes), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        if (shared == MAP_FAILED) return;
        notes_of_children = shared;
    }
    mark_present_classes();
}

void read_ahead_in_child(void) {
    fork_notes = notes_of_children;
    notes_of_children = NULL;
    compiler_hold_off();
}
