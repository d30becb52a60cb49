#include "vm/tools/trace/stepper.h"

#include "vm/classfile/bytecode.h"
#include "vm/classfile/descriptor.h"
#include "vm/exec/probe.h"
#include "vm/jvmti/breakpoints.h"
#include "vm/jvmti/events.h"
#include "vm/jvmti/variable_table.h"

#include <string.h>

/* Registers do not say what kind of number they hold, so each traced frame has a shadow that follows its bytecodes. */
typedef struct {
    const Method *method;
    char *stack; /* a type for each value; it lies after the locals' */
    char locals[];
} Shadow;

static bool (*is_chosen)(const Method *method);
static void (*on_step)(Thread *t);
static Map shadows; /* by frame; reaching bytecode 0 makes a new one */

static Shadow *shadow_new(const Method *method) {
    CodeAttribute code = method_bytecode(method);
    Shadow *shadow = checked_calloc(1, sizeof *shadow + code.max_locals + code.max_stack + 1);
    shadow->method = method;
    shadow->stack = shadow->locals + code.max_locals;
    char *local = shadow->locals + !method_is_static(method);
    for (const char *p = method->descriptor->text + 1; *p != ')'; local += 1 + type_is_wide(*p), p = descriptor_skip(p))
        *local = type_in_register(*p);
    return shadow;
}

static Shadow *shadow_of(const Frame *frame) {
    if (frame_bci(frame) == 0) {
        free(map_get(&shadows, MAP_KEY(frame)));
        map_remove(&shadows, MAP_KEY(frame));
        if (is_chosen(frame_method(frame))) map_put(&shadows, MAP_KEY(frame), shadow_new(frame_method(frame)));
    }
    return map_get(&shadows, MAP_KEY(frame));
}

/* The place below so many words of the stack. */
static char *below_words(char *top, int words) {
    while (words > 0) words -= 1 + type_is_wide(*--top);
    return top;
}

static void follow_duplicate(char *top, Opcode opcode) {
    int variant = (int)opcode - OP_dup; /* dup, dup_x1, dup_x2, dup2, dup2_x1, dup2_x2 */
    char *copied = below_words(top, 1 + variant / 3), *place = below_words(copied, variant % 3);
    memmove(place + (top - copied), place, top - place);
    memcpy(place, top, top - copied);
}

/* The type that an instruction leaves on top of the stack, or 0 if it pushes nothing. */
static char pushed_type(const ClassFile *file, const Bytecode *instruction) {
    const char *effect = opcode_info[instruction->opcode].effect;
    Opcode opcode = instruction->opcode;
    if (*effect != '?') return strchr(effect, '>')[1];
    if (opcode == OP_ldc || opcode == OP_ldc2_w) {
        ConstantTag tag = classfile_tag(file, instruction->operand);
        if (tag != CONSTANT_DYNAMIC) return tag <= CONSTANT_DOUBLE ? "IFJD"[tag - CONSTANT_INTEGER] : 'L';
    } else if (opcode != OP_getfield && opcode != OP_getstatic &&
               (opcode < OP_invokevirtual || opcode > OP_invokedynamic)) {
        return 0;
    }
    const char *descriptor =
        (const char *)classfile_utf8(file, classfile_member_ref(file, instruction->operand).descriptor).data;
    char type = *(*descriptor == '(' ? descriptor_result(descriptor) : descriptor);
    return type == 'V' ? 0 : type_in_register(type);
}

/* Only the next probe knows how deep the stack will be, so until then a pushed type waits in the shadow's last place.
 */
static char *pushed_place(Shadow *shadow, const CodeAttribute *code) { return &shadow->stack[code->max_stack]; }

static void follow(Shadow *shadow, const Frame *frame, const CodeAttribute *code, const Bytecode *instruction) {
    char *top = shadow->stack + probe_stack_depth(frame);
    Opcode opcode = instruction->opcode;
    if (opcode >= OP_istore && opcode <= OP_astore) shadow->locals[instruction->operand] = top[-1];
    if (opcode >= OP_dup && opcode <= OP_dup2_x2) follow_duplicate(top, opcode);
    if (opcode == OP_swap) memcpy(top - 2, (char[]){top[-1], top[-2]}, 2);
    *pushed_place(shadow, code) = pushed_type(&frame_method(frame)->owner->file, instruction);
}

static char type_in(const Frame *frame, int32_t index, char followed) {
    return frame_holds_reference(frame, index) ? 'L' : followed == 'L' ? 0 : followed;
}

void stepper_visit_locals(const Frame *frame, FrameValueVisitor visit, void *context) {
    const Method *method = frame_method(frame);
    const Shadow *shadow = method->access & ACC_NATIVE ? NULL : map_get(&shadows, MAP_KEY(frame));
    if (!shadow || shadow->method != method) return;
    VariableTable table = variable_table_of(method, "LocalVariableTable");
    for (uint32_t slot = 0; slot < method_bytecode(method).max_locals; slot++) {
        int32_t index = frame_local_register(frame, slot);
        Bytes name = variable_table_find(&table, slot, frame_bci(frame)).name;
        char type = index < 0 ? 0 : type_in(frame, index, shadow->locals[slot]);
        if (type && (name.data || !table.count))
            visit(&(FrameValue){name, slot, type, frame->registers[index]}, context);
    }
}

void stepper_visit_operands(const Frame *frame, FrameValueVisitor visit, void *context) {
    const Shadow *shadow = map_get(&shadows, MAP_KEY(frame));
    for (uint32_t i = 0; i < probe_stack_depth(frame); i++)
        visit(&(FrameValue){{0}, i, shadow->stack[i], frame->registers[frame->code->stack_base + i]}, context);
}

static void settle_stack(const Frame *frame, Shadow *shadow, const CodeAttribute *code) {
    uint32_t depth = probe_stack_depth(frame), base = frame->code->stack_base;
    if (depth && *pushed_place(shadow, code)) shadow->stack[depth - 1] = *pushed_place(shadow, code);
    for (uint32_t i = 0; i < depth; i++) shadow->stack[i] = type_in(frame, (int32_t)(base + i), shadow->stack[i]);
}

static void on_probe(Thread *t) {
    const Frame *frame = t->frame;
    Shadow *shadow = shadow_of(frame);
    if (!shadow) return;
    CodeAttribute code = method_bytecode(frame_method(frame));
    Bytecode instruction;
    if (!bytecode_decode(&code, frame_bci(frame), &instruction)) return;
    settle_stack(frame, shadow, &code);
    on_step(t);
    follow(shadow, frame, &code, &instruction);
}

void stepper_start(bool (*chooses)(const Method *method), void (*step)(Thread *t)) {
    is_chosen = chooses;
    on_step = step;
    probe_is_for_debugger = true;
    breakpoints_tracer = on_probe;
    events_update_listeners();
}
