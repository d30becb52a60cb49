#include "vm/openjdk/stacks/thread_traces.h"

#include "vm/loader/array_class.h"
#include "vm/loader/boot_lookup.h"
#include "vm/openjdk/native_support.h"
#include "vm/openjdk/stacks/stack_trace_element.h"
#include "vm/threads/java_thread.h"

TraceFrames thread_traces_frames(Thread *t, const Thread *target, size_t max_depth) {
    TraceFrames frames = {0};
    FOR_EACH_FRAME (frame, target) {
        if (frames.count == max_depth) break;
        handle_new(t, class_mirror(frame_method(frame)->owner));
        VEC_PUSH(frames, (TraceFrame){frame_method(frame), frame_bci(frame)});
    }
    return frames;
}

Object *thread_traces_elements(Thread *t, const TraceFrames *frames) {
    HANDLE_SCOPE(t);
    Handle elements = native_new_array(t, BOOT_CLASS(t, "java/lang/StackTraceElement"), (int32_t)frames->count);
    for (size_t i = 0; elements && i < frames->count; i++) {
        Object *element = stack_trace_element_new(t, frames->items[i].method, frames->items[i].bci);
        if (!native_set_element(t, elements, (int32_t)i, element)) return NULL;
    }
    return handle_get(elements);
}

EXPORT Handle JVM_GetAllThreads(Thread *t, Handle klass) {
    VEC(Handle) living = {0};
    FOR_EACH_THREAD (each)
        if (each->object) VEC_PUSH(living, handle_new(t, each->object));
    Handle array = native_new_array(t, known.Thread, (int32_t)living.count);
    for (size_t i = 0; array && i < living.count; i++)
        array_set_ref(handle_get(array), (int32_t)i, handle_get(living.items[i]));
    VEC_FREE(living);
    return array;
}

static Handle new_trace_array(Thread *t, int32_t length) {
    Class *element = BOOT_CLASS(t, "java/lang/StackTraceElement");
    return native_new_array(t, element ? array_class_of(t, element) : NULL, length);
}

/* A thread that has ended gets null. */
EXPORT Handle JVM_DumpThreads(Thread *t, Handle klass, Handle wanted) {
    int32_t count = handle_get(wanted)->length;
    Handle traces = new_trace_array(t, count);
    if (!traces) return NULL;
    AUTO_FREE TraceFrames *stacks = checked_calloc(count, sizeof *stacks);
    AUTO_FREE bool *alive = checked_calloc(count, sizeof *alive);
    for (int32_t i = 0; i < count; i++) {
        const Thread *target = java_thread_of(array_get_ref(handle_get(wanted), i));
        alive[i] = target != NULL;
        if (target) stacks[i] = thread_traces_frames(t, target, SIZE_MAX);
    }
    for (int32_t i = 0; i < count; i++) {
        if (alive[i] && !t->exception) native_set_element(t, traces, i, thread_traces_elements(t, &stacks[i]));
        VEC_FREE(stacks[i]);
    }
    return t->exception ? NULL : traces;
}
