/* command_sweep.c: `spillway sweep`, which writes its options as a case and runs that. */
#include "harness/cases/case_text.h"
#include "harness/commands/coverage_options.h"
#include "harness/run/record.h"
#include "harness/run/session.h"
#include "harness/run/sweep_verdict.h"
#include "harness/support/digest.h"
#include "harness/support/interrupt.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <errno.h>
#include <string.h>

#define CASE_FILE_NAME "sweep"

enum { MOST_LANES = 4096, MOST_KNOWN_MIB = 16 };

static const Option options[] = {
    {"cp", "PATH", "the class path (default: .); repeatable", 0},
    {"region", "REGION", "heap, stack, metaspace, permgen, direct or native; repeatable (default: heap and stack)", 0},
    {"times", "1|always", "refuse the one request (the default), or every request from there on", 0},
    {"all", NULL, "try every point, however long it takes", 0},
    {"budget", "TIME", "stop after TIME, having tried each site and calling context first (default: 60s)", 0},
    {"include", "NAME", "try only points under this package, class or method; repeatable", 0},
    {"exclude", "NAME", "try no point under this package, class or method; repeatable", 0},
    {"every-call", NULL, "also try overflows that could not really happen, as notes", 0},
    {"jdk-internals", NULL, "also try faults in the JDK's own initialisers and linkage, as notes", 0},
    {"fail-on", "KIND", "fail on thread-died, leak or class-poisoned too; repeatable", 0},
    {"known", "FILE", "do not fail on the findings whose signatures are lines of FILE", 0},
    {"jobs", "N", "try N points at once (default: the number of cores)", 'j'},
    {"shard", "I/N", "try only the Ith of N parts of the points, for `spillway merge` to join", 0},
    {"seed", "N", "fix the thread order, clock, hashes and sample (default: 1)", 0},
    {"timeout", "TIME", "the real time that one run of the workload may take (default: 30s)", 0},
    {"vm", "VM", "builtin (the default), builtin:jdk6 or builtin:jdk7, with any flags: 'builtin -Xmx1g'", 0},
    {"out", "DIR", "write the reports there (default: " RECORD_DEFAULT_OUT ")", 0},
    COVERAGE_OPTIONS,
    {0},
};

static bool read_words(const Arguments *arguments, const char *option, const char *const *words, TextList *list) {
    *list = command_values(arguments, option);
    FOR_EACH (word, *list) {
        if (str_index(*word, words) >= 0) continue;
        command_misuse(arguments->command, "--%s takes %s, not `%s`", option, str_choices(arguments->pool, words),
                       *word);
        return false;
    }
    return true;
}

static bool read_duration(const Arguments *arguments, const char *option, double *seconds) {
    const char *text = command_value(arguments, option, NULL);
    if (!text || units_parse_duration(text, seconds)) return true;
    command_misuse(arguments->command, "--%s takes a time such as 30s or 5min, not `%s`", option, text);
    return false;
}

static bool cannot_read(const char *path) {
    status_report(STATUS_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    return false;
}

static bool read_known(const Arguments *arguments, TextList *known) {
    Pool *pool = arguments->pool;
    TextList paths = command_values(arguments, "known");
    FOR_EACH (path, paths) {
        Bytes text = disk_read(pool, *path, MOST_KNOWN_MIB * MIB);
        if (!text.data) return cannot_read(*path);
        TextList lines = str_split(pool, text.data + (str_starts(text.data, "\xEF\xBB\xBF") ? 3 : 0), "\r\n");
        FOR_EACH (line, lines) {
            const char *signature = text_join(pool, str_split(pool, *line, " \t"), " ");
            if (*signature && *signature != '#') str_add(pool, known, signature);
        }
    }
    return true;
}

static bool read_sweep(const Arguments *arguments, Sweep *sweep) {
    *sweep = (Sweep){.all = command_values(arguments, "all").count,
                     .budget = SWEEP_DEFAULT_BUDGET_SECONDS,
                     .include = command_values(arguments, "include"),
                     .exclude = command_values(arguments, "exclude"),
                     .every_call = command_values(arguments, "every-call").count,
                     .jdk_internals = command_values(arguments, "jdk-internals").count,
                     .always = str_equal(command_value(arguments, "times", NULL), "always")};
    return read_words(arguments, "region", vocabulary_regions, &sweep->regions) &&
           read_words(arguments, "times", vocabulary_sweep_times, &(TextList){0}) &&
           read_words(arguments, "fail-on", vocabulary_finding_kinds, &sweep->fail_on) &&
           read_duration(arguments, "budget", &sweep->budget) && read_known(arguments, &sweep->known);
}

static bool require_path(const char *path) { return disk_exists(path) || cannot_read(path); }

static bool read_program(const Arguments *arguments, Case *c) {
    Pool *pool = arguments->pool;
    const char *workload = c->name = c->sweep->class_name = arguments->operands.items[0];
    c->program.args = (TextList){arguments->operands.items + 1, arguments->operands.count - 1, 0};
    c->program.classpath = str_split(pool, text_join(pool, command_values(arguments, "cp"), ":"), ":");
    FOR_EACH (entry, c->program.classpath)
        if (!require_path(str_equal(disk_name_of(*entry), "*") ? disk_folder_of(pool, *entry) : *entry)) return false;
    if (!str_ends(workload, ".java")) {
        if (!c->program.classpath.count) str_add(pool, &c->program.classpath, ".");
        return true;
    }
    *LIST_ADD(pool, c->program.sources) = (Source){.language = SOURCE_JAVA, .path = workload};
    const char *file = disk_name_of(workload);
    c->name = c->sweep->class_name = pool_copy_bytes(pool, file, strlen(file) - strlen(".java"));
    return require_path(workload);
}

/* Shards make up a whole only if they agree on all that decides the points. Paths may differ between machines. */
static const char *digest_of_points(Pool *pool, const Case *draft, int64_t seed) {
    const Sweep *sweep = draft->sweep;
    const TextList lists[] = {draft->program.args, sweep->regions, sweep->include, sweep->exclude};
    const int64_t numbers[] = {seed, sweep->always, sweep->every_call, sweep->jdk_internals};
    Digest digest = digest_begin();
    digest_add_text(&digest, draft->name);
    for (size_t i = 0; i < COUNT_OF(lists); i++) digest_add_text(&digest, text_join(pool, lists[i], "\n"));
    digest_add(&digest, numbers, sizeof numbers);
    return digest_hex(pool, digest, DIGEST_DIGITS);
}

/* Each shard is a case of its own, so that merged reports keep them apart. */
static const Case *parse_case(Pool *pool, Case draft, const ShardReport *shard) {
    const char *folder = disk_resolve(pool, ".");
    if (shard)
        draft.name =
            pool_format(pool, "%s, part %jd of %jd", draft.name, (intmax_t)shard->index, (intmax_t)shard->count);
    Bytes text = folder ? case_text_of_sweep(pool, &draft, folder) : (Bytes){0};
    if (!text.data) {
        status_report(STATUS_BAD_INPUT, "the working folder is gone, or an argument is not UTF-8");
        return NULL;
    }
    const CaseFile *file = case_file_parse(pool, CASE_FILE_NAME, folder, text, stderr);
    return file->diag.errors ? NULL : file->cases.items;
}

static Status run_case(const Arguments *arguments, const Case *c, const RunOptions *run, Results *results) {
    interrupt_catch();
    Vm vm;
    Status status = vm_open(arguments->pool, command_value(arguments, "vm", VM_DEFAULT), ".", &vm);
    if (status != STATUS_OK) return status;
    Job job = job_prepare(arguments->pool, c, &vm, run->seed);
    if (job.skip) return status_report(STATUS_BAD_INPUT, "%s", job.skip);
    status = session_run((Jobs){&job, 1, 1}, 1, run, command_value(arguments, "out", RECORD_DEFAULT_OUT), results);
    return results->cases.count && sweep_verdict_is_rejection(results->cases.items) ? STATUS_BAD_INPUT : status;
}

static Status sweep(const Arguments *arguments) {
    static Results results;
    results = results_begin();
    RunOptions run = job_default_options();
    Sweep wanted;
    Case draft = {.sweep = &wanted};
    if (!coverage_options_read(arguments, &run) || !read_sweep(arguments, &wanted) ||
        !read_program(arguments, &draft) || !read_duration(arguments, "timeout", &draft.timeout) ||
        !command_shard(arguments, &results.shard) || !command_integer(arguments, "jobs", 1, MOST_LANES, &run.workers) ||
        !command_integer(arguments, "seed", 0, INT64_MAX, &run.seed))
        return STATUS_BAD_INPUT;
    run.sweep.lanes = run.workers;
    run.sweep.shows_progress = true;
    if (results.shard) {
        results.shard->suite = digest_of_points(arguments->pool, &draft, run.seed);
        run.sweep.shard = results.shard->index;
        run.sweep.shards = results.shard->count;
    }
    const Case *c = parse_case(arguments->pool, draft, results.shard);
    return c ? run_case(arguments, c, &run, &results) : STATUS_BAD_INPUT;
}

const Command command_sweep = {
    .name = "sweep",
    .operands = "CLASS [-- ARGUMENT...]",
    .summary = "Try a fault at each point of a workload: a class with run(), JUnit tests, or a main method",
    .examples = "spillway sweep --cp classes com.example.CacheWorkload\n"
                "spillway sweep CacheWorkload.java --region heap --times always\n"
                "spillway sweep --cp 'target/*' 'com.example.PoolTest#borrows' --include com.example --budget 5min\n",
    .options = options,
    .least_operands = 1,
    .most_operands = COMMAND_ANY_NUMBER,
    .run = sweep,
};
