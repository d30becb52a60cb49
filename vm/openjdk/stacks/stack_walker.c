/* stack_walker.c: feeds frames to java.lang.StackWalker in batches. The whole walk happens inside one native call,
 * so the frames below it stay in place, and Java's "anchor" is the address of that call's cursor. */
#include "vm/core/exception.h"
#include "vm/core/revision.h"
#include "vm/exec/backtrace.h"
#include "vm/exec/call.h"
#include "vm/exec/method_handle.h"
#include "vm/loader/boot_lookup.h"
#include "vm/openjdk/native_support.h"
#include "vm/openjdk/reflection/member_name.h"
#include "vm/openjdk/stacks/stack_trace_element.h"

enum { MODE_CLASSES_ONLY = 0x2, MODE_CALLER = 0x4, MODE_SHOW_HIDDEN = 0x20, MODE_LIVE_FRAMES = 0x100 };

static Frame *caller_of(const Frame *frame) { return frame_skip_glue(frame->caller); }

static Object *member_of(const Object *info) {
    return object_get_ref(info, BOOT_FIELD(object_class(info), "memberName"));
}

static int32_t *bci_of(const Object *info) { return &FIELD(int32_t, info, BOOT_FIELD(object_class(info), "bci")); }

static bool describe_frame(Thread *t, const Object *info, const Frame *frame) {
    HANDLE_SCOPE(t);
    Method *method = frame_method(frame);
    *bci_of(info) = method->access & ACC_NATIVE ? 0 : frame_bci(frame);
    return member_name_set_method(t, handle_new(t, member_of(info)), method);
}

static bool check_may_ask_for_caller(Thread *t, const Method *method) {
    if (!(method->flags & METHOD_CALLER_SENSITIVE)) return true;
    AUTO_FREE char *name = method_external_name(method->owner, method->name, method->descriptor);
    return exception_throw(t, EXC_UnsupportedOperationException,
                           "StackWalker::getCallerClass called from @CallerSensitive '%s' method", name);
}

/* Returns the index after the last that it filled. */
static jint fill_batch(Thread *t, Frame **cursor, jlong mode, jint count, jint start, Handle frames) {
    jint end = start;
    for (; *cursor && end < start + count && !t->exception; *cursor = caller_of(*cursor)) {
        const Method *method = frame_method(*cursor);
        if (backtrace_hides(method) && !(mode & MODE_SHOW_HIDDEN)) continue;
        if (!(mode & MODE_CLASSES_ONLY))
            describe_frame(t, array_get_ref(handle_get(frames), end), *cursor);
        else if (!(mode & MODE_CALLER) || end != start || check_may_ask_for_caller(t, method))
            array_set_ref(handle_get(frames), end, class_mirror(method->owner));
        end++;
    }
    return end;
}

static bool is_walker_class(const Class *klass, const Class *abstract_walker) {
    return klass == abstract_walker || klass->super == abstract_walker ||
           klass->name == SYMBOL("java/lang/StackWalker");
}

EXPORT Handle JVM_CallStackWalk(Thread *t, Handle walker, jlong mode, jint skip, jint count, jint start,
                                Handle frames) {
    if (mode & MODE_LIVE_FRAMES) {
        exception_throw(t, EXC_UnsupportedOperationException, "JVM_CallStackWalk: LiveStackFrame is not implemented");
        return NULL;
    }
    Frame *cursor = frame_skip_glue(t->frame);
    Class *abstract_walker = frame_method(cursor)->owner;
    while (cursor && is_walker_class(class_original(frame_method(cursor)->owner), abstract_walker))
        cursor = caller_of(cursor);
    for (jint i = 0; cursor && i < skip; i++) cursor = caller_of(cursor);
    jint end = fill_batch(t, &cursor, mode, count, start, frames);
    Value result;
    if (t->exception || !call_method(t, BOOT_METHOD(abstract_walker, "doStackWalk", "(JIIII)Ljava/lang/Object;"),
                                     ARGUMENTS(HANDLE_VALUE(walker), LONG_VALUE((jlong)&cursor), INT_VALUE(skip),
                                               INT_VALUE(count), INT_VALUE(start), INT_VALUE(end)),
                                     &result))
        return NULL;
    return handle_new(t, result.l);
}

EXPORT jint JVM_MoreStackWalk(Thread *t, Handle walker, jlong mode, jlong anchor, jint count, jint start,
                              Handle frames) {
    return fill_batch(t, (Frame **)anchor, mode, count, start, frames);
}

EXPORT void JVM_InitStackTraceElement(Thread *t, Handle element, Handle info) {
    Method *method = member_name_method(member_of(handle_get(info)));
    UNCHECKED(stack_trace_element_fill(t, element, method, *bci_of(handle_get(info))));
}
