/* frame.h: translated code, and the frames that run it. Frames grow upwards, and a callee's frame starts inside its
 * caller's, where the arguments were. */
#pragma once

#include "vm/core/class.h"

typedef struct Insn Insn;
/* A handler does one instruction and jumps to the next one's. */
typedef void (*Handler)(Insn *pc, Frame *frame, Thread *t);

struct Insn {
    Handler run;
    uint16_t a, b; /* registers; `a` receives the result */
    union {
        int32_t imm;
        LowPtr address;
        struct {
            uint16_t c, d;
        };
    };
};

typedef struct {
    uint16_t op, bci;
    /* Which registers hold references before the instruction: the bits themselves if the code has at most 32
     * registers, else where they start in `reference_maps`. */
    uint32_t references;
} InsnInfo;

/* An exception-table row, over instructions. */
typedef struct {
    uint32_t start, end, target;
    uint16_t catch_type, target_bci;
} CatchRange;

struct Code {
    uint32_t frame_bytes;
    uint16_t register_count, stack_base; /* the operand stack's registers follow the locals' */
    Method *method;                      /* NULL for the frame through which C calls Java */
    Code *replaced;                      /* an earlier translation, which frames may still run */
    InsnInfo *info;
    uint32_t *reference_maps;
    CatchRange *catches;
    uint16_t *local_of_register; /* the class file's number for each of the first `stack_base` registers */
    uint32_t insn_count, catch_count, block_bytes;
    int32_t heat; /* runs left before it is compiled, or compiled again */
    uint8_t compilations;
    bool is_vm_glue; /* how C calls Java or stands in front of it: no one is shown such a frame */
    bool is_compiled, is_inlined;
    Insn insns[];
};

struct Frame {
    Frame *caller;
    Code *code;
    Insn *pc; /* up to date whenever C code other than a handler runs */
    Value registers[];
};

static inline Method *frame_method(const Frame *frame) { return frame->code->method; }
static inline const InsnInfo *frame_info(const Frame *frame) {
    return &frame->code->info[frame->pc - frame->code->insns];
}
static inline int32_t frame_bci(const Frame *frame) { return frame_info(frame)->bci; }

/* This frame or the nearest caller that is not the VM's glue; NULL if there is none. */
static inline Frame *frame_skip_glue(Frame *frame) {
    while (frame && frame->code->is_vm_glue) frame = frame->caller;
    return frame;
}

/* The frames of Java and native methods, innermost first. */
#define FOR_EACH_FRAME(each, thread) \
    for (Frame *each = frame_skip_glue((thread)->frame); each; each = frame_skip_glue(each->caller))

bool frame_holds_reference(const Frame *frame, uint32_t register_index);
/* The register of a local variable, or -1 if the method never uses it. */
int32_t frame_local_register(const Frame *frame, uint32_t local);
/* `callee` is the frame directly above, or NULL. */
void frame_visit_roots(Frame *frame, const Frame *callee, RootVisitor visit, void *context);
