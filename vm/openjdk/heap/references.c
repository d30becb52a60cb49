#include "vm/openjdk/heap/references.h"

#include "vm/memory/weak.h"
#include "vm/openjdk/builtins.h"
#include "vm/threads/scheduler.h"

void references_wake_handler(void) { scheduler_wake_all(&weak_pending_list); }

EXPORT jboolean JVM_HasReferencePendingList(Thread *t) { return weak_pending_list != NULL; }

EXPORT void JVM_WaitForReferencePendingList(Thread *t) {
    while (!weak_pending_list) scheduler_wait_for(t, &weak_pending_list);
}

EXPORT Handle JVM_GetAndClearReferencePendingList(Thread *t) {
    Handle list = handle_new(t, weak_pending_list);
    weak_pending_list = NULL;
    return list;
}

EXPORT jboolean JVM_ReferenceRefersTo(Thread *t, Handle reference, Handle object) {
    return object_get_ref(handle_get(reference), known.reference_referent) == handle_get(object);
}

EXPORT jboolean JVM_PhantomReferenceRefersTo(Thread *t, Handle reference, Handle object) {
    return JVM_ReferenceRefersTo(t, reference, object);
}

EXPORT void JVM_ReferenceClear(Thread *t, Handle reference) {
    object_set_ref(handle_get(reference), known.reference_referent, NULL);
}

/* ThreadLocal and WeakHashMap ask this at each look-up. */
static bool refers_to(const Value *arguments, Value *result) {
    *result = INT_VALUE(object_get_ref(arguments[0].l, known.reference_referent) == arguments[1].l);
    return true;
}

static const Intrinsic intrinsics[] = {{"refersTo0", "(Ljava/lang/Object;)Z", refers_to}, {0}};
BUILTINS(reference, "java/lang/ref/Reference", NULL, intrinsics);
