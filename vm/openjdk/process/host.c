/* host.c: what the class library asks about the machine that the VM runs on. */
#include "vm/core/options.h"
#include "vm/memory/java_string.h"
#include "vm/openjdk/builtins.h"

EXPORT jint JVM_ActiveProcessorCount(void) { return options_processor_count(); }

EXPORT jboolean JVM_IsUseContainerSupport(void) { return false; }
EXPORT jboolean JVM_SupportsCX8(void) { return true; }
/* A path needs no change on Linux. */
EXPORT char *JVM_NativePath(char *path) { return path; }
/* Where tools look for a VM, whatever java.io.tmpdir says. */
EXPORT Handle JVM_GetTemporaryDirectory(Thread *t) { return handle_new(t, string_from_text(t, "/tmp")); }

static jint load_average(Thread *t, Handle unsafe, Handle averages, jint count) {
    return getloadavg(ARRAY_DATA(double, handle_get(averages)), count);
}

static const Native unsafe_natives[] = {{"getLoadAverage0", "([DI)I", load_average}, {0}};
BUILTINS(load_average, "jdk/internal/misc/Unsafe", unsafe_natives, NULL);

/* The answer of a VM with no vector instructions, on which the Vector API runs its Java code. */
static jint no_vector_support(Thread *t, Handle klass) { return -1; }

static const Native vector_natives[] = {
    {"registerNatives", "()I", no_vector_support},
    {"getMaxLaneCount", "(Ljava/lang/Class;)I", no_vector_support},
    {0},
};
BUILTINS(vector_support, "jdk/internal/vm/vector/VectorSupport", vector_natives, NULL);
