/* scoped_memory.c: closes a shared memory scope, unless another thread is part-way through an access to it. */
#include "vm/openjdk/builtins.h"
#include "vm/openjdk/native_support.h"

static void forget_if_found(Object **root, void *context) {
    Object **wanted = context;
    if (*root == *wanted) *wanted = NULL;
}

static bool is_accessing(Thread *thread, Object *scope) {
    const Frame *callee = NULL;
    for (Frame *frame = thread->frame; frame && scope; callee = frame, frame = frame->caller)
        if (frame_method(frame) && frame_method(frame)->flags & METHOD_SCOPED)
            frame_visit_roots(frame, callee, forget_if_found, &scope);
    return !scope;
}

static jboolean close_scope(Thread *t, Handle self, Handle scope, Handle error) {
    FOR_EACH_THREAD (other)
        if (other != t && is_accessing(other, handle_get(scope))) return false;
    return true;
}

static const Native natives[] = {
    {"registerNatives", "()V", native_do_nothing},
    {"closeScope0",
     "(Ljdk/internal/misc/ScopedMemoryAccess$Scope;Ljdk/internal/misc/ScopedMemoryAccess$Scope$ScopedAccessError;)Z",
     close_scope},
    {0},
};
BUILTINS(scoped_memory, "jdk/internal/misc/ScopedMemoryAccess", natives, NULL);
