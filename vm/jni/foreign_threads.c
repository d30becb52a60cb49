#include "vm/jni/foreign_threads.h"

#include "vm/core/exception.h"
#include "vm/core/options.h"
#include "vm/jni/jni_functions.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/poller.h"
#include "vm/threads/scheduler.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

/* Every JNI function that is not variadic has at most these parameters. They all travel in registers, as do both
 * members of the result, so one C type can pass on a call of any of them. */
#define ANY_PARAMETERS intptr_t a, intptr_t b, intptr_t c, intptr_t d, double real
typedef struct {
    intptr_t word;
    double real;
} AnyResult;
typedef AnyResult (*AnyFunction)(void *env, ANY_PARAMETERS);

typedef struct {
    size_t slot;
    intptr_t a, b, c, d;
    double real;
    AnyResult result;
} Call;

typedef struct Proxy {
    JNIEnv jni; /* first, so that a `Proxy *` is a `JNIEnv *` */
    struct Proxy *next_applicant;
    JavaVMAttachArgs arguments;
    bool daemon, is_attached;
    Call *call; /* NULL asks it to detach */
    atomic_bool is_asked;
    sem_t answered;
} Proxy;

static _Thread_local Proxy *own_proxy;
static _Atomic(Proxy *) applicants;
static struct JNINativeInterface_ forwarders;

static void perform(Thread *t, Call *call) {
    AnyFunction function = ((const AnyFunction *)t->jni)[call->slot];
    call->result = function(t, call->a, call->b, call->c, call->d, call->real);
}

static void await_answer(Proxy *proxy) {
    poller_ring_doorbell();
    while (sem_wait(&proxy->answered) != 0) continue;
}

static void ask(Proxy *proxy, Call *call) {
    proxy->call = call;
    atomic_store(&proxy->is_asked, true);
    await_answer(proxy);
}

/* Java that the proxy runs may call back into the library, which may use the JNIEnv that it has kept. */
static AnyResult forward(Proxy *proxy, Call call) {
    if (scheduler_owns_os_thread())
        perform(current_thread, &call);
    else
        ask(proxy, &call);
    return call.result;
}

#define SLOT(name) (offsetof(struct JNINativeInterface_, name) / sizeof(void *))
#define AS_FORWARDER(name)                                                \
    static AnyResult forward_##name(void *proxy, ANY_PARAMETERS) {        \
        return forward(proxy, (Call){SLOT(name), a, b, c, d, real, {0}}); \
    }
JNI_FUNCTIONS(AS_FORWARDER)

#define FORWARD_LIST(name, last, ...)                            \
    va_list list;                                                \
    va_start(list, last);                                        \
    AnyResult result = forward_##name##V(proxy, __VA_ARGS__, 0); \
    va_end(list);                                                \
    return result
#define VARIADIC_AFTER_TWO(name)                                               \
    static AnyResult gather_##name(void *proxy, intptr_t a, intptr_t b, ...) { \
        FORWARD_LIST(name, b, a, b, (intptr_t)list, 0);                        \
    }
#define VARIADIC_AFTER_THREE(name)                                                         \
    static AnyResult gather_##name(void *proxy, intptr_t a, intptr_t b, intptr_t c, ...) { \
        FORWARD_LIST(name, c, a, b, c, (intptr_t)list);                                    \
    }
#define AS_GATHERERS(Type, ...)                  \
    VARIADIC_AFTER_TWO(Call##Type##Method)       \
    VARIADIC_AFTER_TWO(CallStatic##Type##Method) \
    VARIADIC_AFTER_THREE(CallNonvirtual##Type##Method)
#define RESULT_TYPES(X) JNI_PRIMITIVES(X) X(Object, ) X(Void, )
RESULT_TYPES(AS_GATHERERS)
VARIADIC_AFTER_TWO(NewObject)

static void fill_forwarders(void) {
#define USE_FORWARDER(name) forwarders.name = (void *)forward_##name;
#define USE_GATHERER(name) forwarders.name = (void *)gather_##name;
#define USE_GATHERERS(Type, ...) \
    USE_GATHERER(Call##Type##Method) USE_GATHERER(CallStatic##Type##Method) USE_GATHERER(CallNonvirtual##Type##Method)
    JNI_FUNCTIONS(USE_FORWARDER)
    RESULT_TYPES(USE_GATHERERS)
    USE_GATHERER(NewObject)
}

/* In a critical region the foreign thread holds the real elements of an array, so nothing else may run. */
static Call *await_call(Thread *t, Proxy *proxy) {
    scheduler_count_outside_wait(t, 1);
    while (!atomic_exchange(&proxy->is_asked, false)) {
        if (t->critical_depth)
            sched_yield();
        else
            poller_block_on_doorbell(t, CLOCK_NEVER);
    }
    scheduler_count_outside_wait(t, -1);
    return proxy->call;
}

static void serve(Thread *t, void *argument) {
    Proxy *proxy = argument;
    proxy->is_attached = java_thread_attach(t, proxy->arguments.name, proxy->arguments.group, proxy->daemon);
    if (proxy->is_attached) {
        sem_post(&proxy->answered);
        for (Call *call; (call = await_call(t, proxy)); sem_post(&proxy->answered)) perform(t, call);
        java_thread_detach(t);
    }
    exception_take(t);
    sem_post(&proxy->answered);
}

void foreign_threads_admit(void) {
    for (Proxy *proxy = atomic_exchange(&applicants, NULL), *next; proxy; proxy = next) {
        next = proxy->next_applicant;
        if (!scheduler_spawn(options.stack_bytes, false, serve, proxy)) sem_post(&proxy->answered);
    }
}

JNIEnv *foreign_threads_env(void) { return (JNIEnv *)own_proxy; }

static void free_own_proxy(void) {
    sem_destroy(&own_proxy->answered);
    free(own_proxy);
    own_proxy = NULL;
}

bool foreign_threads_attach(JavaVMAttachArgs arguments, bool daemon) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (own_proxy) return true;
    pthread_once(&once, fill_forwarders);
    own_proxy = checked_calloc(1, sizeof(Proxy));
    *own_proxy = (Proxy){.jni = &forwarders, .arguments = arguments, .daemon = daemon};
    sem_init(&own_proxy->answered, 0, 0);
    while (!atomic_compare_exchange_weak(&applicants, &own_proxy->next_applicant, own_proxy)) continue;
    await_answer(own_proxy);
    if (!own_proxy->is_attached) free_own_proxy();
    return own_proxy != NULL;
}

void foreign_threads_detach(void) {
    if (!own_proxy) return;
    ask(own_proxy, NULL);
    free_own_proxy();
}
