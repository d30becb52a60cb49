#include "vm/core/frame.h"

static const uint32_t *reference_map(const Frame *frame) {
    const uint32_t *references = &frame_info(frame)->references;
    return frame->code->register_count <= 32 ? references : frame->code->reference_maps + *references;
}

bool frame_holds_reference(const Frame *frame, uint32_t register_index) {
    return reference_map(frame)[register_index / 32] >> register_index % 32 & 1;
}

int32_t frame_local_register(const Frame *frame, uint32_t local) {
    for (int32_t i = 0; i < frame->code->stack_base; i++)
        if (frame->code->local_of_register[i] == local) return i;
    return -1;
}

void frame_visit_roots(Frame *frame, const Frame *callee, RootVisitor visit, void *context) {
    const uint32_t *map = reference_map(frame);
    /* Arguments are the callee's, even where padding keeps its frame clear of them. */
    size_t padding = frame->code->frame_bytes - sizeof(Frame) - frame->code->register_count * sizeof(Value);
    for (uint32_t word = 0; word * 32 < frame->code->register_count; word++) {
        for (uint32_t bits = map[word]; bits; bits &= bits - 1) {
            Value *value = &frame->registers[word * 32 + __builtin_ctz(bits)];
            if (callee && (const char *)value + padding >= (const char *)callee) return;
            visit(&value->l, context);
        }
    }
}
