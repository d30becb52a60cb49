#include "vm/exec/call.h"

#include "vm/classfile/descriptor.h"
#include "vm/exec/code.h"
#include "vm/exec/compiler/compiler.h"
#include "vm/exec/interp.h"
#include "vm/exec/stack_gate.h"
#include "vm/loader/class_init.h"
#include "vm/loader/member_lookup.h"
#include "vm/memory/heap.h"
#include "vm/threads/scheduler.h"

enum { ENTRY_FRAME_BYTES = sizeof(Frame) + sizeof(Value) };

/* The frame through which C calls Java seems to be in a call, whose result goes to its one register. */
static Code *entry_code(void) {
    static InsnInfo info[CALL_CELLS + 1];
    static Code *code;
    if (likely(code)) return code;
    code = lowmem_alloc(sizeof(Code) + COUNT_OF(info) * sizeof(Insn));
    *code = (Code){.frame_bytes = ENTRY_FRAME_BYTES, .info = info, .is_vm_glue = true};
    code->insns[CALL_CELLS].run = op_EXIT;
    return code;
}

/* Arguments that C holds across something that may GC. */
typedef struct {
    Value values[MAX_ARGUMENTS + 1];
    Handle handles[MAX_ARGUMENTS + 1];
} HeldArguments;

static void hold(Thread *t, const Method *method, HeldArguments *held, uint32_t first, const Value *arguments) {
    char types[MAX_ARGUMENTS + 1] = "L";
    descriptor_parameter_types(method->descriptor->text, types + !method_is_static(method));
    for (uint32_t i = first; i < method->argument_count; i++) {
        held->values[i] = arguments[i - first];
        held->handles[i] = types[i] == 'L' ? handle_new(t, held->values[i].l) : NULL;
    }
}

static const Value *current_values(const Method *method, HeldArguments *held) {
    for (uint32_t i = 0; i < method->argument_count; i++)
        if (held->handles[i]) held->values[i].l = handle_get(held->handles[i]);
    return held->values;
}

static Frame *next_entry_frame(const Thread *t) {
    return (Frame *)(t->frame ? (char *)t->frame + t->frame->code->frame_bytes : t->stack_base);
}

static Frame *frame_after(Frame *entry) { return (Frame *)((char *)entry + ENTRY_FRAME_BYTES); }

static bool run(Thread *t, const Method *method, const Value *arguments, Value *result) {
    Frame *entry = next_entry_frame(t), *frame = frame_after(entry);
    *entry = (Frame){t->frame, entry_code(), entry_code()->insns};
    *frame = (Frame){entry, method->code, method->code->insns};
    for (uint32_t i = 0; i < method->argument_count; i++) frame->registers[i] = arguments[i];
    t->exception_announced = false;
    t->frame = frame;
    compiler_run_until(t, entry);
    t->frame = entry->caller;
    if (result) *result = entry->registers[0];
    return !t->exception;
}

__attribute__((noinline)) static bool run_through_gate(Thread *t, Method *method, const Value *arguments,
                                                       Value *result) {
    HANDLE_SCOPE(t);
    HeldArguments held;
    hold(t, method, &held, 0, arguments);
    return stack_gate_admit(t, frame_after(next_entry_frame(t)), method) &&
           run(t, method, current_values(method, &held), result);
}

typedef struct {
    Thread *thread;
    Method *method;
    const Value *arguments;
    Value *result;
} Call;

static void make_call(void *call_pointer) {
    const Call *call = call_pointer;
    UNCHECKED(call_method(call->thread, call->method, call->arguments, call->result));
}

bool call_method(Thread *t, Method *method, const Value *arguments, Value *result) {
    const char *here = __builtin_frame_address(0);
    if (unlikely(here < t->c_stack_low || here > t->c_stack_high)) {
        scheduler_run_on_c_stack(t, make_call, &(Call){t, method, arguments, result});
        return !t->exception;
    }
    const Class *receiver = method_is_static(method) ? NULL : object_class(arguments[0].l);
    if (!stack_gate_admit_c_call(t) || !code_prepare(t, method, receiver)) return false;
    if (unlikely((char *)frame_after(next_entry_frame(t)) + method->code->frame_bytes > t->stack_limit))
        return run_through_gate(t, method, arguments, result);
    return run(t, method, arguments, result);
}

bool call_virtual(Thread *t, Method *method, const Value *arguments, Value *result) {
    Method *selected = lookup_select(t, object_class(arguments[0].l), method);
    return selected && call_method(t, selected, arguments, result);
}

Object *call_constructor(Thread *t, Method *constructor, const Value *arguments) {
    HANDLE_SCOPE(t);
    HeldArguments held;
    hold(t, constructor, &held, 1, arguments);
    if (!class_initialize(t, constructor->owner)) return NULL;
    Handle object = held.handles[0] = handle_new(t, object_new(t, constructor->owner));
    return object && call_method(t, constructor, current_values(constructor, &held), NULL) ? handle_get(object) : NULL;
}
