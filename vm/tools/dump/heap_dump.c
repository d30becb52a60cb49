#include "vm/tools/dump/heap_dump.h"

#include "vm/core/flags.h"
#include "vm/threads/clock.h"
#include "vm/tools/dump/hprof.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool heap_dump_and_report(FILE *report, const char *path, int gzip_level, const Thread *ran_out) {
    fprintf(report, "Dumping heap to %s ...\n", path);
    fflush(report);
    int64_t started = clock_now();
    struct stat file;
    bool is_written = hprof_write(path, gzip_level, ran_out) && stat(path, &file) == 0;
    if (is_written)
        fprintf(report, "Heap dump file created [%jd bytes in %.3f secs]\n", (intmax_t)file.st_size,
                (double)(clock_now() - started) / NANOS_PER_SECOND);
    else
        fprintf(report, "Unable to create %s: %m\n", path);
    fflush(report);
    return is_written;
}

bool heap_dump_quietly(const char *path, const Thread *ran_out) {
    const char *suffix = strrchr(path, '.');
    return hprof_write(path, suffix && strcmp(suffix, ".gz") == 0, ran_out);
}

static char *path_from_flags(void) {
    const char *given = FLAG_TEXT(HeapDumpPath) ? FLAG_TEXT(HeapDumpPath) : "";
    struct stat status;
    if (*given && (stat(given, &status) != 0 || !S_ISDIR(status.st_mode))) return checked_strdup(given);
    bool needs_slash = *given && given[strlen(given) - 1] != '/';
    return checked_format("%s%sjava_pid%d.hprof%s", given, needs_slash ? "/" : "", getpid(),
                          FLAG(HeapDumpGzipLevel) ? ".gz" : "");
}

void heap_dump_on_out_of_memory(Thread *t, const char *message) {
    if (!FLAG(HeapDumpOnOutOfMemoryError)) return;
    printf("java.lang.OutOfMemoryError: %s\n", message);
    AUTO_FREE char *path = path_from_flags();
    heap_dump_and_report(stdout, path, (int)FLAG(HeapDumpGzipLevel), t);
}
