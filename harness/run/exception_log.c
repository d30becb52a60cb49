/* exception_log.c: HotSpot logs a throw once for each frame that it reaches, as "Exception <a 'CLASS'{ADDRESS}:
 * MESSAGE>". Where the JVM itself throws, an entry without the message comes first, and an address follows its ">". */
#include "harness/run/exception_log.h"

#include "harness/run/observation.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <string.h>

#define LOG_FILE "../exceptions.log" /* from the scratch folder, so that the flag holds no path to quote */
#define ENTRY_OF(class) "Exception <a 'java/lang/" class "'{"

enum { FIRST_JAVA_WITH_LOG = 9, LONGEST_LOG_MIB = 256 };

void exception_log_add_flag(Pool *pool, const Vm *vm, TextList *command) {
    if (!vm->probe.jvmti && str_listed(vm->names, "hotspot") && vm->probe.java >= FIRST_JAVA_WITH_LOG)
        str_add(pool, command, "-Xlog:exceptions=info:file=" LOG_FILE ":none:filecount=0");
}

static const char *find(Bytes log, const char *from, const char *text) {
    return memmem(from, log.data + log.length - from, text, strlen(text));
}

/* Its first line. */
static const char *first_message(Pool *pool, Bytes log, const char *entry) {
    for (const char *at = log.data; (at = find(log, at, entry)); at++) {
        const char *rest = strchrnul(at, '}');
        if (str_starts(rest, "}>\n")) break;
        if (!str_starts(rest, "}: ")) continue;
        rest += strlen("}: ");
        return pool_copy_bytes(pool, rest, strcspn(rest, ">\n"));
    }
    return NULL;
}

ExceptionLog exception_log_read(Pool *pool, const Launch *launch) {
    Pool scratch = {0};
    Bytes log = disk_read(&scratch, disk_join(&scratch, launch->scratch, LOG_FILE), LONGEST_LOG_MIB * MIB);
    ExceptionLog result = {.kept = log.data};
    const char *overflow = log.data ? find(log, log.data, ENTRY_OF("StackOverflowError")) : NULL;
    const char *shortage = log.data ? find(log, log.data, ENTRY_OF("OutOfMemoryError")) : NULL;
    if (overflow && (!shortage || overflow < shortage)) {
        result.class_name = OVERFLOW_CLASS;
    } else if (shortage) {
        result.class_name = OUT_OF_MEMORY_CLASS;
        result.message = first_message(pool, log, ENTRY_OF("OutOfMemoryError"));
    }
    pool_free(&scratch);
    return result;
}
