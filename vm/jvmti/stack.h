/* stack.h: a thread's frames as agents see them. */
#pragma once

#include "vm/core/revision.h"
#include "vm/jvmti/env.h"

static inline jvmtiFrameInfo stack_place_of(const Frame *frame) {
    Method *method = method_original(frame_method(frame));
    return (jvmtiFrameInfo){(jmethodID)method, method->access & ACC_NATIVE ? -1 : frame_bci(frame)};
}

jvmtiError stack_frame_at(const Thread *t, jint depth, Frame **frame);
/* -1 if it is not one of the thread's frames. */
jint stack_depth_of(const Thread *t, const Frame *frame);
