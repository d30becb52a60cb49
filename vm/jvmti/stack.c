#include "vm/jvmti/stack.h"

jvmtiError stack_frame_at(const Thread *t, jint depth, Frame **frame) {
    REQUIRE(depth >= 0, ILLEGAL_ARGUMENT);
    FOR_EACH_FRAME (each, t) {
        *frame = each;
        if (depth-- == 0) return JVMTI_ERROR_NONE;
    }
    return JVMTI_ERROR_NO_MORE_FRAMES;
}

jint stack_depth_of(const Thread *t, const Frame *frame) {
    jint depth = 0;
    FOR_EACH_FRAME (each, t) {
        if (each == frame) return depth;
        depth++;
    }
    return -1;
}

static jint count_frames(const Thread *t) {
    jint count = 0;
    FOR_EACH_FRAME (frame, t) count++;
    return count;
}

static jint copy_places(const Frame *frame, jint limit, jvmtiFrameInfo *places) {
    jint count = 0;
    for (; frame && count < limit; frame = frame_skip_glue(frame->caller)) places[count++] = stack_place_of(frame);
    return count;
}

jvmtiError jvmti_GetFrameCount(jvmtiEnv *jvmti, jthread thread, jint *count) {
    REQUIRE_LIVE();
    Thread *t;
    TRY(env_living_thread(thread, &t));
    REQUIRE(count, NULL_POINTER);
    *count = count_frames(t);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetFrameLocation(jvmtiEnv *jvmti, jthread thread, jint depth, jmethodID *method, jlocation *location) {
    REQUIRE_LIVE();
    Thread *t;
    Frame *frame;
    TRY(env_living_thread(thread, &t));
    REQUIRE(method && location, NULL_POINTER);
    TRY(stack_frame_at(t, depth, &frame));
    *method = stack_place_of(frame).method;
    *location = stack_place_of(frame).location;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetStackTrace(jvmtiEnv *jvmti, jthread thread, jint start, jint limit, jvmtiFrameInfo *places,
                               jint *count) {
    REQUIRE_LIVE();
    Thread *t;
    TRY(env_living_thread(thread, &t));
    REQUIRE(limit >= 0, ILLEGAL_ARGUMENT);
    REQUIRE(places && count, NULL_POINTER);
    Frame *first = frame_skip_glue(t->frame);
    if (start) REQUIRE(!stack_frame_at(t, start < 0 ? count_frames(t) + start : start, &first), ILLEGAL_ARGUMENT);
    *count = copy_places(first, limit, places);
    return JVMTI_ERROR_NONE;
}

/* The frames follow the threads in one block, which the agent frees at once. */
jvmtiError jvmti_GetThreadListStackTraces(jvmtiEnv *jvmti, jint count, const jthread *list, jint limit,
                                          jvmtiStackInfo **stacks) {
    REQUIRE_LIVE();
    REQUIRE(count >= 0 && limit >= 0, ILLEGAL_ARGUMENT);
    REQUIRE(list && stacks, NULL_POINTER);
    size_t frame_count = 0;
    Thread *t;
    for (jint i = 0; i < count; i++) {
        jvmtiError error = env_living_thread(list[i], &t);
        REQUIRE(list[i] && error != JVMTI_ERROR_INVALID_THREAD, INVALID_THREAD);
        if (!error) frame_count += MIN(count_frames(t), limit);
    }
    *stacks = checked_calloc(1, count * sizeof(jvmtiStackInfo) + frame_count * sizeof(jvmtiFrameInfo));
    jvmtiFrameInfo *places = (jvmtiFrameInfo *)(*stacks + count);
    for (jint i = 0; i < count; i++) {
        jvmtiStackInfo *stack = &(*stacks)[i];
        *stack = (jvmtiStackInfo){.thread = list[i], .frame_buffer = places};
        jvmti_GetThreadState(jvmti, list[i], &stack->state);
        if (!env_living_thread(list[i], &t)) stack->frame_count = copy_places(frame_skip_glue(t->frame), limit, places);
        places += stack->frame_count;
    }
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetAllStackTraces(jvmtiEnv *jvmti, jint limit, jvmtiStackInfo **stacks, jint *count) {
    AUTO_FREE jthread *list = NULL;
    TRY(jvmti_GetAllThreads(jvmti, count, &list));
    return jvmti_GetThreadListStackTraces(jvmti, *count, list, limit, stacks);
}
