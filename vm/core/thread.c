#include "vm/core/thread.h"

Thread *current_thread, *threads;

void thread_visit_roots(Thread *t, RootVisitor visit, void *context) {
    visit(&t->exception, context);
    visit(&t->object, context);
    visit(&t->blocker, context);
    visit(&t->async_exception, context);
    handles_visit(&t->handles, visit, context);
    for (LockRecord *lock = t->locks; lock < t->locks_top; lock++) visit(&lock->object, context);
    for (Frame *frame = t->frame, *callee = NULL; frame; callee = frame, frame = frame->caller)
        frame_visit_roots(frame, callee, visit, context);
}
