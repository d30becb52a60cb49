#include "harness/compile/javac.h"

#include "harness/jvm/jdk.h"
#include "harness/support/digest.h"
#include "harness/support/place.h"
#include "harness/support/process.h"
#include "harness/support/str.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define COMPILER_JAR "spillway-compiler.jar"

enum { PROGRAMS_PER_THREAD = 20 }; /* with fewer, the JIT makes better use of another core */

static const char *asmtools_path(Pool *pool) {
    const char *chosen = getenv("SPILLWAY_ASMTOOLS");
    return chosen ? disk_absolute(pool, chosen) : "/usr/share/java/asmtools.jar";
}

static bool has_compiler(Pool *pool, const char *home) { return disk_exists(disk_join(pool, home, "bin/javac")); }

static const char *own_jdk(Pool *pool, const Vm *vm) {
    const char *home = vm->probe.home;
    if (vm->probe.java == JDK_BUILTIN_VERSION || !home) return NULL;
    if (str_ends(home, "/jre")) home = disk_folder_of(pool, home); /* JDK 8's layout */
    return has_compiler(pool, home) ? home : NULL;
}

Toolchain *javac_choose_toolchain(Pool *pool, const Vm *vm) {
    const char *own = own_jdk(pool, vm), *home = own ? own : jdk_find_builtin(pool),
               *jar = place_library(pool, COMPILER_JAR);
    if (!home || !jar) return NULL;
    if (!has_compiler(pool, home)) {
        status_report(STATUS_BROKEN, "%s has no javac\nhelp: install the whole JDK (Debian: openjdk-17-jdk-headless)",
                      home);
        return NULL;
    }
    Toolchain *toolchain = POOL_NEW(pool, Toolchain);
    toolchain->home = home;
    toolchain->release = own || vm->probe.java >= JDK_BUILTIN_VERSION ? "" : pool_format(pool, "%d", vm->probe.java);
    Digest digest = digest_begin();
    digest_add_stamp(&digest, jar);
    digest_add_text(&digest, toolchain->release);
    digest_add_stamp(&digest, disk_join(pool, home, "bin/javac"));
    toolchain->name = digest_hex(pool, digest, DIGEST_DIGITS);
    return toolchain;
}

static size_t count_sources(const Build *build, Language language) {
    size_t count = 0;
    FOR_EACH (source, build->owner->program.sources) count += source->language == language;
    return count;
}

static void put_field(FILE *request, const char *text) { fwrite(text, 1, strlen(text) + 1, request); }

/* Any C source comes last, so the rest keep their indexes. */
static void put_program(Pool *pool, FILE *request, const Build *build) {
    const Program *program = &build->owner->program;
    size_t count = program->sources.count - count_sources(build, SOURCE_C);
    put_field(request, build->folder);
    put_field(request, text_join(pool, program->classpath, ":"));
    put_field(request, build->toolchain->release);
    put_field(request, pool_format(pool, "%zu", count));
    for (size_t i = 0; i < count; i++) {
        put_field(request, program->sources.items[i].language == SOURCE_JASM ? "jasm" : "java");
        put_field(request, build->sources.items[i].name);
        put_field(request, build->sources.items[i].text);
    }
}

static bool write_request(Pool *pool, const char *path, Builds builds) {
    FILE *request = fopen(path, "we");
    if (!request) return false;
    FOR_EACH (build, builds) put_program(pool, request, *build);
    bool whole = !ferror(request);
    return fclose(request) == 0 && whole;
}

static void report_mistakes(Pool *pool, Builds builds, const char *output) {
    TextList lines = str_split(pool, output, "\n");
    FOR_EACH (line, lines) {
        size_t program, source;
        Span place;
        int start = 0;
        sscanf(*line, "%zu %zu %u %u %u%n", &program, &source, &place.line, &place.column, &place.width, &start);
        if (start && program < builds.count && source < builds.items[program]->sources.count)
            build_report_mistake(builds.items[program], source, place, *line + start);
    }
}

static Status compile_batch(Pool *pool, Builds builds, size_t threads) {
    const char *home = builds.items[0]->toolchain->home, *path = disk_join(pool, place_temporary(), "compile-request");
    if (!write_request(pool, path, builds))
        return status_report(STATUS_BROKEN, "cannot write %s: %s", path, strerror(errno));
    /* JDK 8 keeps its compiler in tools.jar. */
    const char *classpath =
        pool_format(pool, "%s:%s:%s/lib/tools.jar", place_library(pool, COMPILER_JAR), asmtools_path(pool), home);
    size_t useful = 1 + builds.count / PROGRAMS_PER_THREAD;
    ProcessRequest request = {.folder = place_temporary()};
    str_add_words(pool, &request.arguments,
                  WORDS(disk_join(pool, home, "bin/java"), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData", "-Xss16m", "-cp", classpath, "spillway.harness.Batch", path,
                        pool_format(pool, "%zu", threads < useful ? threads : useful)));
    ProcessResult result = process_run(pool, &request);
    if (result.end == PROCESS_INTERRUPTED) return STATUS_BROKEN;
    if (!process_succeeded(&result))
        return status_report(STATUS_BROKEN, "the compiler of %s %s", home, process_describe_failure(pool, &result));
    report_mistakes(pool, builds, result.out.data);
    return STATUS_OK;
}

Status javac_compile(Pool *pool, Builds builds, size_t threads) {
    Builds batch = {0}, rest = {0};
    FOR_EACH (build, builds) {
        if (count_sources(*build, SOURCE_JASM) && !disk_exists(asmtools_path(pool)))
            return status_report(STATUS_BROKEN,
                                 "jasm needs AsmTools, and %s is missing\n"
                                 "help: install it (Debian: libasmtools-java), or set SPILLWAY_ASMTOOLS to its jar",
                                 asmtools_path(pool));
        Builds *group = str_equal((*build)->toolchain->name, builds.items[0]->toolchain->name) ? &batch : &rest;
        *LIST_ADD(pool, *group) = *build;
    }
    Status status = compile_batch(pool, batch, threads);
    return status == STATUS_OK && rest.count ? javac_compile(pool, rest, threads) : status;
}
