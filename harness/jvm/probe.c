#include "harness/jvm/probe.h"

#include "faults/protocol.h"
#include "harness/support/digest.h"
#include "harness/support/place.h"
#include "harness/support/process.h"
#include "harness/support/status.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <elf.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define PROBE_CLASS "spillway.harness.Probe"
#define MARKER "spillway.probe."

static const ProcessLimits limits = {.seconds = 60, .memory = 8 * GIB, .output = MIB};

static TextList answers(Pool *pool, const char *text, const char *key) {
    TextList lines = str_split(pool, text, "\r\n"), values = {0};
    const char *prefix = pool_format(pool, MARKER "%s=", key);
    FOR_EACH (line, lines)
        if (str_starts(*line, prefix)) str_add(pool, &values, *line + strlen(prefix));
    return values;
}

static const char *answer(Pool *pool, const char *text, const char *key) {
    TextList values = answers(pool, text, key);
    return values.count ? values.items[0] : "";
}

static Probe parse(Pool *pool, const char *text, bool jvmti) {
    const char *specification = answer(pool, text, "java.specification.version");
    return (Probe){.name = answer(pool, text, "java.vm.name"),
                   .version = answer(pool, text, "java.version"),
                   .home = answer(pool, text, "java.home"),
                   .java = atoi(specification + (str_starts(specification, "1.") ? 2 : 0)),
                   .jvmti = jvmti,
                   .arguments = answers(pool, text, "argument")};
}

/* A cache entry is this seal, then the answers. It breaks if they are damaged or the JVM library is rebuilt. */
static const char *seal(Pool *pool, const char *text) {
    Digest digest = digest_begin();
    digest_add_text(&digest, text);
    digest_add_stamp(&digest, answer(pool, text, "library"));
    return digest_hex(pool, digest, DIGEST_DIGITS);
}

static bool is_binary(const char *path) {
    char magic[SELFMAG] = {0};
    FILE *file = fopen(path, "re");
    if (!file) return false;
    bool binary = fread(magic, 1, SELFMAG, file) == SELFMAG && memcmp(magic, ELFMAG, SELFMAG) == 0;
    fclose(file);
    return binary;
}

/* NULL for a command whose behaviour may hang on files that we cannot know. */
static const char *cache_path(Pool *pool, TextList command) {
    const char *launcher = disk_resolve(pool, command.items[0]);
    if (!launcher || !str_equal(disk_name_of(launcher), "java") || !is_binary(launcher)) return NULL;
    Digest digest = digest_begin();
    digest_add_stamp(&digest, launcher);
    digest_add_stamp(&digest, place_library(pool, PROBE_JAR));
    FOR_EACH (word, command) {
        if (**word == '@') return NULL;
        digest_add_text(&digest, *word);
    }
    return disk_join(pool, place_cache(pool, "vms"), digest_hex(pool, digest, DIGEST_DIGITS));
}

static const char *read_cached(Pool *pool, const char *path) {
    Bytes entry = path ? disk_read(pool, path, limits.output) : (Bytes){0};
    if (entry.length <= DIGEST_DIGITS) return NULL;
    const char *text = entry.data + DIGEST_DIGITS;
    return str_starts(entry.data, seal(pool, text)) ? text : NULL;
}

static const char *make_folder(Pool *pool) {
    const char *folder = disk_make_unique_folder(pool, disk_join(pool, place_temporary(), "probe-"));
    if (folder && disk_write_text(disk_join(pool, folder, AGENT_PLAN_FILE), "{\"main\": \"" PROBE_CLASS "\"}"))
        return folder;
    exit(status_report(STATUS_BROKEN, "cannot write in %s: %s", place_temporary(), strerror(errno)));
}

static ProcessResult launch(Pool *pool, TextList command, const char *folder, bool with_agent) {
    ProcessRequest request = {.folder = folder, .limits = limits};
    str_add_all(pool, &request.arguments, command);
    if (with_agent) STR_ADDF(pool, &request.arguments, "-agentpath:%s=%s", place_library(pool, AGENT_LIBRARY), folder);
    str_add_words(pool, &request.arguments, WORDS("-cp", place_library(pool, PROBE_JAR), PROBE_CLASS));
    return process_run(pool, &request);
}

/* Its exit status is not judged here: a JVM that gets it wrong should fail the cases that check it. */
static bool answered(Pool *pool, const ProcessResult *run) { return parse(pool, run->out.data, false).java > 0; }

static bool agent_ran(Pool *pool, const char *folder) {
    Bytes events = disk_read(pool, disk_join(pool, folder, AGENT_EVENTS_FILE), limits.output);
    return events.data && strstr(events.data, "\"" EVENT_STARTED "\"");
}

Probe probe_run(Pool *pool, TextList command) {
    const char *path = cache_path(pool, command), *cached = read_cached(pool, path);
    if (cached) return parse(pool, cached, true);
    const char *folder = make_folder(pool);
    ProcessResult run = launch(pool, command, folder, true);
    bool jvmti = answered(pool, &run) && agent_ran(pool, folder);
    /* A JVM that lacks JVMTI refuses the agent and exits; one that crashes or hangs with it is broken. */
    if (!answered(pool, &run) && run.end == PROCESS_EXITED) run = launch(pool, command, folder, false);
    if (!answered(pool, &run)) return (Probe){.problem = process_describe_failure(pool, &run)};
    if (path && jvmti) disk_write_text(path, pool_format(pool, "%s%s", seal(pool, run.out.data), run.out.data));
    return parse(pool, run.out.data, jvmti);
}
