/* exception.h: throwing. A function that can throw takes `Thread *` first, and returns false or NULL exactly when it
 * leaves an exception pending. */
#pragma once

#include "vm/core/thread.h"

#define EXCEPTIONS(X)                                  \
    X(AbstractMethodError, "java/lang/")               \
    X(ArithmeticException, "java/lang/")               \
    X(ArrayIndexOutOfBoundsException, "java/lang/")    \
    X(ArrayStoreException, "java/lang/")               \
    X(BootstrapMethodError, "java/lang/")              \
    X(ClassCastException, "java/lang/")                \
    X(ClassCircularityError, "java/lang/")             \
    X(ClassFormatError, "java/lang/")                  \
    X(ClassNotFoundException, "java/lang/")            \
    X(CloneNotSupportedException, "java/lang/")        \
    X(ExceptionInInitializerError, "java/lang/")       \
    X(IllegalAccessError, "java/lang/")                \
    X(IllegalAccessException, "java/lang/")            \
    X(IllegalArgumentException, "java/lang/")          \
    X(IllegalMonitorStateException, "java/lang/")      \
    X(IllegalStateException, "java/lang/")             \
    X(IllegalThreadStateException, "java/lang/")       \
    X(IncompatibleClassChangeError, "java/lang/")      \
    X(IndexOutOfBoundsException, "java/lang/")         \
    X(InstantiationError, "java/lang/")                \
    X(InstantiationException, "java/lang/")            \
    X(InternalError, "java/lang/")                     \
    X(InterruptedException, "java/lang/")              \
    X(InvocationTargetException, "java/lang/reflect/") \
    X(LinkageError, "java/lang/")                      \
    X(NegativeArraySizeException, "java/lang/")        \
    X(NoClassDefFoundError, "java/lang/")              \
    X(NoSuchFieldError, "java/lang/")                  \
    X(NoSuchMethodError, "java/lang/")                 \
    X(NullPointerException, "java/lang/")              \
    X(OutOfMemoryError, "java/lang/")                  \
    X(RuntimeException, "java/lang/")                  \
    X(SecurityException, "java/lang/")                 \
    X(StringIndexOutOfBoundsException, "java/lang/")   \
    X(UnsatisfiedLinkError, "java/lang/")              \
    X(UnsupportedClassVersionError, "java/lang/")      \
    X(UnsupportedOperationException, "java/lang/")     \
    X(VerifyError, "java/lang/")                       \
    X(VirtualMachineError, "java/lang/")

#define AS_EXCEPTION(name, package) EXC_##name,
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
