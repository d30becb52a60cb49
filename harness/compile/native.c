#include "harness/compile/native.h"

#include "harness/support/process.h"
#include "harness/support/str.h"

#include <errno.h>
#include <string.h>

void native_add_inputs(Pool *pool, const Source *source, Digest *digest) {
    TextList neighbours = {0};
    if (source->path) disk_list(pool, disk_folder_of(pool, source->path), &neighbours);
    FOR_EACH (path, neighbours)
        if (str_ends(*path, ".h")) digest_add_stamp(digest, *path);
}

static void report_mistakes(Pool *pool, Build *build, size_t index, const char *path, const ProcessResult *result) {
    TextList lines = str_split(pool, result->err.data, "\n");
    bool placed = false;
    FOR_EACH (line, lines) {
        Span place = {.width = 1};
        const char *message = strstr(*line, "error: ");
        if (!message || !str_starts(*line, path) ||
            sscanf(*line + strlen(path), ":%u:%u", &place.line, &place.column) != 2)
            continue;
        build_report_mistake(build, index, place, message + strlen("error: "));
        placed = true;
    }
    if (!placed)
        build_report_mistake(build, index, (Span){0},
                             pool_format(pool, "cc %s", process_describe_failure(pool, result)));
}

Status native_compile(Pool *pool, Build *build) {
    size_t index = build->sources.count - 1;
    const Source *source = &build->owner->program.sources.items[index];
    if (source->language != SOURCE_C) return STATUS_OK;
    const char *path = source->path ? source->path : disk_join(pool, build->folder, NATIVE_INLINE_NAME);
    if (!source->path && !disk_write_text(path, source->node->text))
        return status_report(STATUS_BROKEN, "cannot write %s: %s", path, strerror(errno));
    const char *include = pool_format(pool, "-I%s/include", build->toolchain->home);
    /* Unoptimised, so that a recursion or an allocation that a case writes really happens. */
    ProcessRequest request = {.folder = build->folder};
    str_add_words(pool, &request.arguments,
                  WORDS("cc", "-shared", "-fPIC", "-g", "-O0", "-pthread", include,
                        pool_format(pool, "%s/linux", include), path, "-o", "libcase.so", "-lm"));
    ProcessResult result = process_run(pool, &request);
    if (result.end == PROCESS_INTERRUPTED) return STATUS_BROKEN;
    if (result.end != PROCESS_EXITED)
        return status_report(STATUS_BROKEN,
                             "`native` needs a C compiler, and cc %s\nhelp: install one (Debian: gcc and libc6-dev)",
                             process_describe_end(pool, &result));
    if (result.code != 0) report_mistakes(pool, build, index, path, &result);
    return STATUS_OK;
}
