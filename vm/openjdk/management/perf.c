/* perf.c: jdk.internal.perf.Perf, the class library's own counters and its view of other VMs' counters. */
#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/openjdk/builtins.h"
#include "vm/openjdk/native_support.h"
#include "vm/threads/clock.h"

#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* A counter lasts as long as the VM. */
static Handle new_counter(Thread *t, const void *value, size_t value_bytes, size_t bytes) {
    void *counter = memcpy(checked_calloc(bytes + 1, 1), value, MIN(value_bytes, bytes));
    return t->jni->NewDirectByteBuffer(&t->jni, counter, (jlong)bytes);
}

static Handle create_long(Thread *t, Handle perf, Handle name, jint variability, jint units, jlong value) {
    return new_counter(t, &value, sizeof value, sizeof value);
}

static Handle create_byte_array(Thread *t, Handle perf, Handle name, jint variability, jint units, Handle value,
                                jint max_length) {
    if (!value) {
        exception_throw_plain(t, EXC_NullPointerException);
        return NULL;
    }
    return new_counter(t, ARRAY_DATA(char, handle_get(value)), handle_get(value)->length,
                       (size_t)MAX(max_length, 0) + 1);
}

static int open_counters(jint pid) {
    AUTO_FREE char *pattern = checked_format("/tmp/hsperfdata_*/%d", pid ? pid : getpid());
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) return -1;
    int file = open(found.gl_pathv[0], O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    globfree(&found);
    return file;
}

static Handle attach(Thread *t, Handle perf, Handle user, jint pid, jint mode) {
    int file = open_counters(pid);
    struct stat status;
    void *counters = MAP_FAILED;
    if (file >= 0 && fstat(file, &status) == 0) counters = mmap(NULL, status.st_size, PROT_READ, MAP_SHARED, file, 0);
    if (file >= 0) close(file);
    if (counters != MAP_FAILED) return t->jni->NewDirectByteBuffer(&t->jni, counters, status.st_size);
    exception_throw(t, EXC_IllegalArgumentException, "Could not map vmid to user Name");
    return NULL;
}

static void detach(Thread *t, Handle perf, Handle buffer) {
    munmap(t->jni->GetDirectBufferAddress(&t->jni, buffer), t->jni->GetDirectBufferCapacity(&t->jni, buffer));
}

static jlong high_res_counter(Thread *t, Handle perf) { return clock_now(); }
static jlong high_res_frequency(Thread *t, Handle perf) { return NANOS_PER_SECOND; }

static const Native natives[] = {
    {"registerNatives", "()V", native_do_nothing},
    {"createLong", "(Ljava/lang/String;IIJ)Ljava/nio/ByteBuffer;", create_long},
    {"createByteArray", "(Ljava/lang/String;II[BI)Ljava/nio/ByteBuffer;", create_byte_array},
    {"attach", "(Ljava/lang/String;II)Ljava/nio/ByteBuffer;", attach},
    {"detach", "(Ljava/nio/ByteBuffer;)V", detach},
    {"highResCounter", "()J", high_res_counter},
    {"highResFrequency", "()J", high_res_frequency},
    {0},
};
BUILTINS(perf, "jdk/internal/perf/Perf", natives, NULL);
