#include "vm/core/exception.h"

#include "vm/core/hooks.h"

#include <stdarg.h>
#include <string.h>

#define AS_CLASS_NAME(name) "java/lang/" #name,
static const char *const class_names[] = {EXCEPTIONS(AS_CLASS_NAME)};

static bool construct(Thread *t, ExceptionKind kind, const char *message, Handle cause) {
    t->exception = NULL;
    upcalls.throw_new(t, class_names[kind], message, cause);
    return false;
}

bool exception_throw(Thread *t, ExceptionKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *message = checked_format_list(format, arguments);
    va_end(arguments);
    return construct(t, kind, message, NULL);
}

bool exception_throw_plain(Thread *t, ExceptionKind kind) { return construct(t, kind, NULL, NULL); }

bool exception_wrap(Thread *t, ExceptionKind kind, const char *message) {
    HANDLE_SCOPE(t);
    return construct(t, kind, message, handle_new(t, t->exception));
}

bool exception_set(Thread *t, Object *throwable) {
    t->exception = throwable;
    t->exception_announced = false;
    return false;
}

Object *exception_take(Thread *t) {
    Object *exception = t->exception;
    t->exception = NULL;
    return exception;
}

bool exception_pending_is(const Thread *t, ExceptionKind kind) {
    for (const Class *klass = t->exception ? object_class(t->exception) : NULL; klass; klass = klass->super)
        if (klass->loader == boot_loader && strcmp(klass->name->text, class_names[kind]) == 0) return true;
    return false;
}
