#include "vm/exec/throw.h"

#include "vm/core/exception.h"
#include "vm/exec/backtrace.h"
#include "vm/exec/call.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/loader.h"
#include "vm/memory/heap.h"
#include "vm/memory/java_string.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* As on HotSpot 17, only the first few such errors have a trace, and a short one. The rest are shared. */
enum { ERRORS_WITH_TRACE = 2, PREALLOCATED_TRACE_DEPTH = 32 };

static const char *const ready_messages[] = {"Java heap space", "Metaspace", "Compressed class space", "PermGen space",
                                             "Requested array size exceeds VM limit"};
static Object **shared_errors[COUNT_OF(ready_messages)];
static Object **traced_errors[ERRORS_WITH_TRACE];
static uint32_t traced_errors_left;

static _Noreturn void fail_boot(const char *class_name, const char *message) {
    printf("Error occurred during initialization of VM\n%s: %s\n", class_name, message ? message : "");
    fflush(stdout);
    _exit(1);
}

static bool set_message(Thread *t, Object *const *throwable, const char *message) {
    Object *text = string_from_text(t, message);
    if (text) object_set_ref(*throwable, known.throwable_message, text);
    return text;
}

static Object **new_rooted_error(Thread *t) {
    Object *error = object_new(t, known.OutOfMemoryError);
    return error ? roots_add(&strong_roots, error) : NULL;
}

bool throw_init(Thread *t) {
    for (size_t i = 0; i < COUNT_OF(ready_messages); i++) {
        Object **error = new_rooted_error(t);
        if (!error || !set_message(t, error, ready_messages[i])) return false;
        shared_errors[i] = error;
    }
    for (; traced_errors_left < ERRORS_WITH_TRACE; traced_errors_left++) {
        Object **error = traced_errors[traced_errors_left] = new_rooted_error(t);
        if (!error || !backtrace_reserve(t, handle_of_slot(error), PREALLOCATED_TRACE_DEPTH)) return false;
    }
    return true;
}

void throw_preallocated(Thread *t, const char *message) {
    size_t i = 0;
    while (i < COUNT_OF(ready_messages) && strcmp(ready_messages[i], message) != 0) i++;
    if (i == COUNT_OF(ready_messages)) fatal("no OutOfMemoryError is ready for \"%s\"", message);
    if (!shared_errors[i]) fail_boot("OutOfMemoryError", message);
    Object *error = *shared_errors[i];
    if (traced_errors_left && !t->bookkeeping) {
        Object **traced = traced_errors[--traced_errors_left];
        object_set_ref(*traced, known.throwable_message, object_get_ref(error, known.throwable_message));
        error = *traced;
        roots_remove(&strong_roots, traced);
        backtrace_fill_reserved(t, error);
    }
    exception_set(t, error);
}

bool throw_stack_overflow(Thread *t, const char *message) {
    HANDLE_SCOPE(t);
    BOOKKEEPING(t);
    t->exception = NULL;
    Handle error = handle_new(t, object_new(t, known.StackOverflowError));
    if (!error || (message && !set_message(t, (Object **)error, message))) return false;
    backtrace_fill(t, error);
    return exception_set(t, handle_get(error));
}

static Object *construct(Thread *t, Class *klass, Handle message, Handle cause) {
    const Symbol *name = SYMBOL("<init>");
    Method *with_cause =
        cause && !message ? class_declared_method(klass, name, SYMBOL("(Ljava/lang/Throwable;)V")) : NULL;
    if (with_cause) return call_constructor(t, with_cause, ARGUMENTS(HANDLE_VALUE(cause)));
    Method *plain = message ? NULL : class_declared_method(klass, name, SYMBOL("()V"));
    Method *constructor = plain ? plain : boot_lookup_method(klass, "<init>", "(Ljava/lang/String;)V");
    Object *exception = call_constructor(t, constructor, ARGUMENTS(HANDLE_VALUE(message)));
    if (exception && cause) object_set_ref(exception, known.throwable_cause, handle_get(cause));
    return exception;
}

void throw_new(Thread *t, const char *class_name, const char *message, Handle cause) {
    if (!traced_errors[0]) fail_boot(class_name, message);
    HANDLE_SCOPE(t);
    t->exception = NULL;
    SCOPED_SYMBOL name = symbol_of(class_name);
    Class *klass = loader_load(t, boot_loader, name);
    Handle text = klass && message ? handle_new(t, string_from_text(t, message)) : NULL;
    Object *exception = t->exception ? NULL : construct(t, klass, text, cause);
    if (exception) exception_set(t, exception);
}
