/* A backtrace is an int[] that holds a Trace. If a class in it could be unloaded, it is an Object[] instead: first
 * that int[], and then the mirrors that keep those classes loaded. */
#include "vm/exec/backtrace.h"

#include "vm/core/options.h"
#include "vm/core/revision.h"
#include "vm/memory/heap.h"

typedef struct {
    int32_t top_is_hidden;
    struct {
        LowPtr method;
        int32_t bci;
    } frames[];
} Trace;

static int32_t trace_length(int32_t frames) { return 1 + 2 * frames; }

static Object *trace_array(const Object *throwable) {
    Object *backtrace = object_get_ref(throwable, known.throwable_backtrace);
    return object_class(backtrace) == known.int_array ? backtrace : array_get_ref(backtrace, 0);
}

static Frame *skip_own(Frame *frame, const Symbol *name, Class *throwable_class) {
    while (frame && frame_method(frame)->name == name &&
           class_is_subtype(throwable_class, class_original(frame_method(frame)->owner)))
        frame = frame_skip_glue(frame->caller);
    return frame;
}

/* Where the throwable was made, below its own methods. */
static Frame *first_frame(const Thread *t, const Object *throwable) {
    Frame *frame = skip_own(frame_skip_glue(t->frame), SYMBOL("fillInStackTrace"), object_class(throwable));
    return skip_own(frame, SYMBOL("<init>"), object_class(throwable));
}

static Frame *next_shown(Frame *frame) {
    while (frame && (!frame_method(frame) || backtrace_hides(frame_method(frame)))) frame = frame->caller;
    return frame;
}

static bool allocate(Thread *t, Handle throwable, int32_t frames, int32_t mirrors) {
    HANDLE_SCOPE(t);
    Handle trace = handle_new(t, array_new(t, known.int_array, trace_length(frames)));
    Object *backtrace = trace && mirrors ? array_new(t, known.object_array, 1 + mirrors) : handle_get(trace);
    if (!backtrace) return false;
    if (mirrors) array_set_ref(backtrace, 0, handle_get(trace));
    object_set_ref(handle_get(throwable), known.throwable_backtrace, backtrace);
    return true;
}

bool backtrace_reserve(Thread *t, Handle throwable, int32_t frames) { return allocate(t, throwable, frames, frames); }

static void record(Object *throwable, Frame *first) {
    Object *backtrace = object_get_ref(throwable, known.throwable_backtrace), *array = trace_array(throwable);
    Trace *trace = ARRAY_DATA(Trace, array);
    trace->top_is_hidden = first != next_shown(first);
    int32_t depth = 0, mirrors = 0;
    for (Frame *frame = next_shown(first); frame && trace_length(depth) < array->length;
         frame = next_shown(frame->caller)) {
        const Method *method = frame_method(frame);
        trace->frames[depth].method = low_from(method);
        trace->frames[depth++].bci = frame_bci(frame);
        if (!method->owner->holder->permanent) array_set_ref(backtrace, ++mirrors, class_mirror(method->owner));
    }
    FIELD(int32_t, throwable, known.throwable_depth) = depth;
    object_set_ref(throwable, known.throwable_stack_trace, NULL); /* the class library then reads the backtrace */
}

void backtrace_fill_reserved(const Thread *t, Object *throwable) { record(throwable, frame_skip_glue(t->frame)); }

void backtrace_fill(Thread *t, Handle throwable) {
    BOOKKEEPING(t);
    Frame *first = first_frame(t, handle_get(throwable));
    int32_t frames = 0, mirrors = 0, most = options.max_trace_depth ? options.max_trace_depth : INT32_MAX;
    for (Frame *frame = next_shown(first); frame && frames < most; frame = next_shown(frame->caller)) {
        frames++;
        mirrors += !frame_method(frame)->owner->holder->permanent;
    }
    object_set_ref(handle_get(throwable), known.throwable_backtrace, NULL);
    FIELD(int32_t, handle_get(throwable), known.throwable_depth) = 0;
    if (allocate(t, throwable, frames, mirrors))
        record(handle_get(throwable), first);
    else
        t->exception = NULL;
}

TraceFrame backtrace_frame(const Object *throwable, int32_t index) {
    const Trace *trace = ARRAY_DATA(Trace, trace_array(throwable));
    return (TraceFrame){low_to(trace->frames[index].method), trace->frames[index].bci};
}

bool backtrace_top_is_hidden(const Object *throwable) {
    return ARRAY_DATA(Trace, trace_array(throwable))->top_is_hidden;
}
