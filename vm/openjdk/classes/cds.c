/* cds.c: class data sharing, which this VM does not have. The class library asks, and then does without. */
#include "vm/core/exception.h"
#include "vm/core/options.h"

EXPORT jboolean JVM_IsCDSDumpingEnabled(Thread *t) { return false; }
EXPORT jboolean JVM_IsDumpingClassList(Thread *t) { return false; }
EXPORT jboolean JVM_IsSharingEnabled(Thread *t) { return false; }
/* With no archive, the class's archived fields stay null. */
EXPORT void JVM_InitializeFromArchive(Thread *t, Handle mirror) {}

/* The salt of Set.of and Map.of. Given 0, the library takes one from the clock. */
EXPORT jlong JVM_GetRandomSeedForDumping(void) { return options.deterministic ? (jlong)(options.seed << 1 | 1) : 0; }

#define NEEDS_SHARING(name)                                                                                 \
    EXPORT void name(Thread *t) {                                                                           \
        exception_throw(t, EXC_UnsupportedOperationException, #name ": this VM has no class data sharing"); \
    }
NEEDS_SHARING(JVM_DefineArchivedModules)
NEEDS_SHARING(JVM_DumpClassListToFile)
NEEDS_SHARING(JVM_DumpDynamicArchive)
NEEDS_SHARING(JVM_LogLambdaFormInvoker)
NEEDS_SHARING(JVM_LookupLambdaProxyClassFromArchive)
NEEDS_SHARING(JVM_RegisterLambdaProxyClassForArchiving)
