/* inspect.c: see inspect.h. Both need the built-in VM's extensions. */
#include "faults/inspect.h"

#include "faults/events.h"
#include "faults/frames.h"
#include "faults/jvm.h"
#include "faults/thread_state.h"

static const char *heap_dump;
static bool stop_is_due;

void inspect_start(const Plan *plan) {
    heap_dump = plan->heap_dump;
    stop_is_due = plan->stop && jvm_stop_in_debugger;
}

void inspect_refusal(JNIEnv *jni) {
    /* Busy, so that an error in a method that the debugger calls is not taken for the program's. */
    ThreadState *self = stop_is_due ? thread_state_enter() : NULL;
    if (!self) return;
    stop_is_due = !frames_include_program(jni);
    if (!stop_is_due) jvm_stop_in_debugger(jvmti);
    thread_state_leave(self);
}

void inspect_error(void) {
    if (heap_dump && jvm_dump_heap && jvm_dump_heap(jvmti, heap_dump, JNI_TRUE) != JVMTI_ERROR_NONE)
        events_cannot_write(heap_dump);
}
