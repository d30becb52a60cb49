/* verifier.h: checks a class's bytecode against its stack maps (JVMS 4.10.1). The class has passed format_check. */
#pragma once

#include "vm/classfile/classfile.h"

/* All that the verifier knows of loaded classes, which are opaque to it. It asks for one only where HotSpot would. */
typedef struct {
    void *context;
    /* The class's own name. A hidden class's is not the one in its file. */
    Bytes name;
    void *(*load)(void *context, Bytes name); /* NULL ends verification */
    bool (*is_interface)(void *klass);
    bool (*is_subclass)(void *sub, void *super);
    bool (*has_superclass_named)(void *context, Bytes name);
    /* Whether the member that a superclass has or inherits is protected and of another run-time package. */
    bool (*is_protected)(void *context, void *superclass, Bytes name, Bytes descriptor);
} VerifierHost;

typedef enum {
    VERIFY_OK,
    VERIFY_REJECTED,            /* VerifyError */
    VERIFY_MALFORMED,           /* ClassFormatError */
    VERIFY_MALFORMED_STACK_MAP, /* ClassFormatError, which even version 50 is not forgiven */
    VERIFY_LOAD_FAILED,         /* the host knows why, so there is no message */
} VerifyVerdict;

/* *message is set, for the caller to free. */
VerifyVerdict verifier_check(const ClassFile *file, const VerifierHost *host, char **message);
