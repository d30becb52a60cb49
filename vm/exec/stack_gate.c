#include "vm/exec/stack_gate.h"

#include "vm/exec/throw.h"
#include "vm/memory/gate.h"

#include <stdio.h>

enum {
    /* For what runs between two checks: the JDK's natives keep buffers of 64 KiB on the stack. */
    C_STACK_HEADROOM = 192 * KIB,
    /* The methods that may use the reserve make few calls, and a search of the whole stack would slow each overflow. */
    RESERVE_SEARCH_DEPTH = 64,
    /* A call may write a few arguments above the last frame. */
    RESERVE_MARGIN = 256,
};

static bool overflow(Thread *t, size_t bytes, bool injected, const char *message) {
    gate_refuse(t, SPILLWAY_REGION_STACK, bytes, injected);
    return throw_stack_overflow(t, message);
}

static Frame *outermost_reserving_frame(const Thread *t) {
    Frame *found = NULL;
    int searched = 0;
    FOR_EACH_FRAME (frame, t) {
        if (frame_method(frame)->flags & METHOD_RESERVED_STACK) found = frame;
        if (++searched == RESERVE_SEARCH_DEPTH) break;
    }
    return found;
}

static bool begin_reserve(Thread *t, bool injected) {
    if (!(t->reserved_frame = outermost_reserving_frame(t))) return false;
    t->reserve_is_injected = injected;
    if (injected) return true;
    const Method *method = frame_method(t->reserved_frame);
    AUTO_FREE char *owner = class_external_name(method->owner);
    fprintf(stderr,
            "Spillway VM warning: Potentially dangerous stack overflow in ReservedStackAccess annotated method %s.%s%s "
            "[1]\n",
            owner, method->name->text, method->descriptor->text);
    return true;
}

bool stack_gate_admit(Thread *t, const Frame *place, const Method *method) {
    size_t bytes = method->code->frame_bytes;
    const char *end = (const char *)place + bytes;
    bool injected = !t->reserved_frame && !gate_admits(t, SPILLWAY_REGION_STACK, bytes);
    if (!injected && end <= t->stack_end) return true;
    if (end + RESERVE_MARGIN <= t->stack_end + STACK_RESERVE_BYTES && (t->reserved_frame || begin_reserve(t, injected)))
        return true;
    return overflow(t, bytes, injected, NULL);
}

bool stack_gate_admit_c_call(Thread *t) {
    return (char *)__builtin_frame_address(0) > t->c_stack_low + C_STACK_HEADROOM ||
           overflow(t, C_STACK_HEADROOM, false, NULL);
}

void stack_gate_end_reserve(Thread *t) {
    t->reserved_frame = NULL;
    overflow(t, 0, t->reserve_is_injected, "Delayed StackOverflowError due to ReservedStackAccess annotated method");
}
