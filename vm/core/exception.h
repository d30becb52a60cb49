/* exception.h: throwing. A function that can throw takes `Thread *` first, and returns false or NULL exactly when it
 * leaves an exception pending. */
#pragma once

#include "vm/core/thread.h"

/* The classes of java.lang that the VM throws. */
#define EXCEPTIONS(X)                  \
    X(AbstractMethodError)             \
    X(ArithmeticException)             \
    X(ArrayIndexOutOfBoundsException)  \
    X(ArrayStoreException)             \
    X(BootstrapMethodError)            \
    X(ClassCastException)              \
    X(ClassCircularityError)           \
    X(ClassFormatError)                \
    X(ClassNotFoundException)          \
    X(CloneNotSupportedException)      \
    X(ExceptionInInitializerError)     \
    X(IllegalAccessError)              \
    X(IllegalAccessException)          \
    X(IllegalArgumentException)        \
    X(IllegalMonitorStateException)    \
    X(IllegalStateException)           \
    X(IllegalThreadStateException)     \
    X(IncompatibleClassChangeError)    \
    X(IndexOutOfBoundsException)       \
    X(InstantiationError)              \
    X(InstantiationException)          \
    X(InternalError)                   \
    X(InterruptedException)            \
    X(LinkageError)                    \
    X(NegativeArraySizeException)      \
    X(NoClassDefFoundError)            \
    X(NoSuchFieldError)                \
    X(NoSuchMethodError)               \
    X(NullPointerException)            \
    X(OutOfMemoryError)                \
    X(RuntimeException)                \
    X(SecurityException)               \
    X(StringIndexOutOfBoundsException) \
    X(UnsatisfiedLinkError)            \
    X(UnsupportedClassVersionError)    \
    X(UnsupportedOperationException)   \
    X(VerifyError)                     \
    X(VirtualMachineError)

#define AS_EXCEPTION(name) EXC_##name,
typedef enum { EXCEPTIONS(AS_EXCEPTION) } ExceptionKind;
#undef AS_EXCEPTION

/* These all return false, and replace any exception that is pending. */
bool exception_throw(Thread *t, ExceptionKind kind, const char *format, ...) PRINTF_LIKE(3);
bool exception_throw_plain(Thread *t, ExceptionKind kind); /* with a null message */
/* The pending exception becomes the cause of the new one. `message` may be NULL. */
bool exception_wrap(Thread *t, ExceptionKind kind, const char *message);
bool exception_set(Thread *t, Object *throwable);

/* Clears the pending exception and returns it. */
Object *exception_take(Thread *t);
bool exception_pending_is(const Thread *t, ExceptionKind kind); /* or a subclass of it */
