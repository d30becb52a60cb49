/* thread.h: a Java thread's state in the VM. All threads take turns on one OS thread, and one loses its turn only in
 * a call that may GC, so the VM's own data needs no locks. */
#pragma once

#include "vm/core/frame.h"
#include "vm/core/handle.h"

/* One entry into a monitor. */
typedef struct {
    Object *object;
    Frame *frame; /* that entered it; NULL if C code did */
    bool first;   /* this entry took the monitor, so leaving it frees the monitor */
} LockRecord;

struct Thread {
    JNIEnv jni;        /* first, so that a `Thread *` is a `JNIEnv *` */
    char *stack_limit; /* a frame that would end above this takes the slow path; see stack_gate.h */
    int32_t budget;    /* calls and backward branches left before scheduler_poll */
    uint32_t id;       /* small, non-zero and unique among living threads */
    Frame *frame;      /* the innermost; up to date whenever C code other than a handler runs */
    HandleStack handles;
    LockRecord *locks, *locks_top, *locks_end;

    /* Roots */
    Object *exception; /* pending */
    Object *object;    /* its java.lang.Thread */
    Object *blocker;   /* whose monitor it waits for or on */
    Object *async_exception;

    char *stack_base, *stack_end; /* the Java stack; STACK_RESERVE_BYTES more are mapped above stack_end */
    char *c_stack_low, *c_stack_high;
    Frame *reserved_frame;     /* the @ReservedStackAccess frame that is using the reserve, or NULL */
    Frame *linking_frame;      /* the innermost whose instruction is being linked, or NULL */
    uint32_t bookkeeping;      /* while above 0, requests are the VM's or an agent's and not the program's */
    uint32_t critical_depth;   /* JNI critical regions that it is in */
    bool exception_announced;  /* agents have been told of the pending exception */
    bool reserve_is_injected;  /* an agent, and not a full stack, set reserved_frame */
    bool last_probe_branches;  /* by which JVMTI tells a jump to bytecode 0 from a call */
    bool was_refused;          /* by a gate, and the error has not yet reached a Java frame */
    bool owes_exception_event; /* to agents that were told of a refusal, whatever it throws next */
    bool daemon;

    Thread *next, *previous;
    struct Pending *defining;    /* the classes whose supertypes it is loading */
    struct Coroutine *coroutine; /* the scheduler's */
    struct AgentThread *agents;  /* JVMTI's */
};

enum { STACK_RESERVE_BYTES = 32 * KIB };

SHARED Thread *current_thread;
SHARED Thread *threads; /* the living ones, oldest first */

#define FOR_EACH_THREAD(each) for (Thread *each = threads; each; each = each->next)

static inline Thread *thread_of_env(JNIEnv *env) { return (Thread *)env; }
/* Its handles, frames, locks and the roots above. */
void thread_visit_roots(Thread *t, RootVisitor visit, void *context);

static inline Handle handle_new(Thread *t, Object *object) { return handles_push(&t->handles, object); }

typedef struct {
    Thread *thread;
    HandleStack mark;
} HandleScope;
static inline void handle_scope_end(HandleScope *scope) { handles_release(&scope->thread->handles, scope->mark); }
/* Drops the handles made after it, on every path out of its scope. A native method gets one from its caller. */
#define HANDLE_SCOPE(t) ON_SCOPE_EXIT(handle_scope_end) HandleScope handle_scope = {(t), (t)->handles}

static inline Thread *bookkeeping_begin(Thread *t) {
    t->bookkeeping++;
    return t;
}
static inline void bookkeeping_end(Thread **t) { (*t)->bookkeeping--; }
/* To the end of the scope, gates neither announce this thread's requests nor refuse them on an agent's word. */
#define BOOKKEEPING(t) ON_SCOPE_EXIT(bookkeeping_end) Thread *bookkeeper = bookkeeping_begin(t)
