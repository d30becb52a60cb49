#include "vm/jvmti/exception_events.h"

#include "vm/jvmti/events.h"
#include "vm/jvmti/stack.h"

/* A class that is not loaded is no superclass of anything, so comparing names spares loading it. */
static bool catches(const Class *owner, uint16_t catch_type, const Class *thrown) {
    if (!catch_type) return true;
    uint16_t name = classfile_text_index(&owner->file, catch_type);
    while (thrown && !classfile_utf8_equals(&owner->file, name, thrown->name->text)) thrown = thrown->super;
    return thrown != NULL;
}

/* Its method is NULL if nothing will catch it. */
static jvmtiFrameInfo predict_handler(const Thread *t, const Class *thrown) {
    FOR_EACH_FRAME (frame, t) {
        if (!frame->code->catch_count) continue;
        Method *method = frame_method(frame);
        CodeAttribute code = method_bytecode(method);
        for (uint32_t i = 0; i < code.handler_count; i++) {
            ExceptionHandler handler = classfile_handler(&code, i);
            if (frame_bci(frame) >= handler.start && frame_bci(frame) < handler.end &&
                catches(method->owner, handler.catch_type, thrown))
                return (jvmtiFrameInfo){stack_place_of(frame).method, handler.target};
        }
    }
    return (jvmtiFrameInfo){0};
}

static void post_to(Env *env, Thread *t, jvmtiFrameInfo at) {
    HANDLE_SCOPE(t);
    Handle exception = handle_new(t, t->exception);
    jvmtiFrameInfo handler = predict_handler(t, object_class(t->exception));
    POST_TO(env, t, false, EXCEPTION, Exception, THIS_THREAD(), at.method, at.location, OWN_COPY(exception),
            handler.method, handler.location);
}

static bool is_memory_error(const Object *thrown) {
    return object_is_instance(thrown, known.OutOfMemoryError) || object_is_instance(thrown, known.StackOverflowError);
}

void exception_events_thrown(Thread *t) {
    bool is_for_all = t->owes_exception_event || is_memory_error(t->exception);
    if (!t->bookkeeping) t->owes_exception_event = false;
    const Frame *frame = frame_skip_glue(t->frame);
    FOR_EACH_ENV (env)
        if (frame && (is_for_all || !env->skips_caught_exceptions)) post_to(env, t, stack_place_of(frame));
}

void exception_events_uncaught(Thread *t, Method *method, int32_t bci) {
    FOR_EACH_ENV (env)
        if (env->skips_caught_exceptions && !is_memory_error(t->exception))
            post_to(env, t, (jvmtiFrameInfo){(jmethodID)method, bci});
}

void exception_events_caught(Thread *t) {
    HANDLE_SCOPE(t);
    Handle exception = handle_new(t, t->exception);
    jvmtiFrameInfo at = stack_place_of(t->frame);
    POST(t, EXCEPTION_CATCH, ExceptionCatch, THIS_THREAD(), at.method, at.location, OWN_COPY(exception));
}
