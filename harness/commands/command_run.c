/* command_run.c: `spillway run`, from its options to a list of jobs. */
#include "harness/commands/command.h"
#include "harness/commands/coverage_options.h"
#include "harness/run/record.h"
#include "harness/run/selection.h"
#include "harness/run/session.h"
#include "harness/support/digest.h"
#include "harness/support/disk.h"
#include "harness/support/interrupt.h"
#include "harness/support/place.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <string.h>

enum { MOST_WORKERS = 4096, MOST_REPEATS = 1000000 };

typedef LIST(Vm) Vms;
typedef LIST(const Case *) Cases;

static const Option options[] = {
    {"vm", "VM", "builtin (the default), builtin:jdk6, builtin:jdk7, a JDK folder or a command; repeatable", 0},
    {"jobs", "N", "run N cases at once (default: the number of cores)", 'j'},
    {"out", "DIR", "write the reports there (default: " RECORD_DEFAULT_OUT ")", 0},
    {"case", "GLOB", "run the cases whose name matches; repeatable", 0},
    {"tag", "TAG", "run the cases with this tag; repeatable", 0},
    {"seed", "N", "fix the built-in VM's thread order, clock and hashes (default: 1)", 0},
    {"repeat", "N", "run each case N times, with successive seeds; any failure fails it", 0},
    {"shard", "I/N", "run only the Ith of N parts, for `spillway merge` to join", 0},
    COVERAGE_OPTIONS,
    {"explain", NULL, "diagnose the error of every case, not only of those that fail (built-in VM)", 0},
    {"heap-dump", NULL, "keep an HPROF dump of the heap at each case's error (built-in VM)", 0},
    {"max-memory", "SIZE", "kill a case that grows past SIZE (default: from its limits, plus 1g)", 0},
    {"max-output", "SIZE", "kill a case that prints more than SIZE on a stream (default: 16m)", 0},
    {0},
};

static bool read_options(const Arguments *arguments, RunOptions *run) {
    run->explain = command_values(arguments, "explain").count;
    if (command_values(arguments, "heap-dump").count) run->heap_dump = "heap.hprof";
    return coverage_options_read(arguments, run) &&
           command_integer(arguments, "jobs", 1, MOST_WORKERS, &run->workers) &&
           command_integer(arguments, "repeat", 1, MOST_REPEATS, &run->repeats) &&
           command_integer(arguments, "seed", 0, INT64_MAX - (run->repeats - 1), &run->seed) &&
           command_size(arguments, "max-memory", &run->most_memory) &&
           command_size(arguments, "max-output", &run->most_output);
}

/* The manual's commands name `suites`, which is at hand only in a checkout. */
static Status point_to_shipped_suites(const Arguments *arguments) {
    Pool *pool = arguments->pool;
    FOR_EACH (path, arguments->operands) {
        const char *shipped = place_installed(pool, pool_format(pool, "share/spillway/%s", *path));
        if (!disk_exists(*path) && disk_exists(shipped)) fprintf(stderr, "help: Spillway's own is at %s\n", shipped);
    }
    return STATUS_BAD_INPUT;
}

static Status select_cases(const Arguments *arguments, Cases *cases) {
    CaseFiles files = {0};
    if (!case_file_load_all(arguments->pool, arguments->operands, &files)) return point_to_shipped_suites(arguments);
    Selection selection = {command_values(arguments, "case"), command_values(arguments, "tag")};
    FOR_EACH (file, files)
        FOR_EACH (c, (*file)->cases)
            if (selection_takes(&selection, c)) *LIST_ADD(arguments->pool, *cases) = c;
    if (cases->count) return STATUS_OK;
    return status_report(
        STATUS_BAD_INPUT,
        "no case matches, so nothing was run\n"
        "help: --case matches whole names, as in '*heap*'; `spillway check --list` shows names and tags");
}

static Status open_vms(const Arguments *arguments, Vms *vms) {
    Pool *pool = arguments->pool;
    TextList specs = command_values(arguments, "vm"), opened = {0};
    if (!specs.count) str_add(pool, &specs, VM_DEFAULT);
    FOR_EACH (spec, specs) {
        if (str_listed(opened, *spec)) continue;
        str_add(pool, &opened, *spec);
        Status status = vm_open(pool, *spec, ".", LIST_ADD(pool, *vms));
        if (status != STATUS_OK) return status;
    }
    return STATUS_OK;
}

static Jobs prepare_jobs(Pool *pool, Cases cases, Vms vms, int64_t seed) {
    Jobs jobs = {0};
    FOR_EACH (c, cases) {
        FOR_EACH (vm, vms) {
            Job job = job_prepare(pool, *c, vm, seed);
            job.order = jobs.count;
            *LIST_ADD(pool, jobs) = job;
        }
    }
    return jobs;
}

static Jobs take_shard(Pool *pool, Jobs all, ShardReport *shard) {
    Jobs taken = {0};
    Digest suite = digest_begin();
    FOR_EACH (job, all) {
        digest_add_text(&suite, disk_name_of(job->c->file->diag.path));
        digest_add_text(&suite, job->c->name);
        digest_add_text(&suite, job->vm->spec);
        if (selection_shard_of(job->c, shard->count) == shard->index) *LIST_ADD(pool, taken) = *job;
    }
    shard->suite = digest_hex(pool, suite, DIGEST_DIGITS);
    return taken;
}

/* A shard may hold only skipped cases, or none, so long as the whole run does not. */
static bool all_were_skipped(Jobs all, const Results *results) {
    if (!results->shard) return results_count(results).of[CASE_SKIPPED] == all.count;
    FOR_EACH (job, all)
        if (!job->skip) return false;
    return true;
}

static Status run(const Arguments *arguments) {
    static Results results;
    results = results_begin();
    RunOptions run_options = job_default_options();
    if (!read_options(arguments, &run_options) || !command_shard(arguments, &results.shard)) return STATUS_BAD_INPUT;
    Cases cases = {0};
    Status status = select_cases(arguments, &cases);
    if (status != STATUS_OK) return status;
    interrupt_catch();
    Vms vms = {0};
    if ((status = open_vms(arguments, &vms)) != STATUS_OK) return status;
    Jobs all = prepare_jobs(arguments->pool, cases, vms, run_options.seed);
    Jobs jobs = results.shard ? take_shard(arguments->pool, all, results.shard) : all;
    if (jobs.count && run_options.workers > (int64_t)jobs.count)
        run_options.sweep.lanes = run_options.workers / jobs.count;
    status = session_run(jobs, vms.count, &run_options, command_value(arguments, "out", RECORD_DEFAULT_OUT), &results);
    if (status == STATUS_OK && all_were_skipped(all, &results))
        return status_report(STATUS_BAD_INPUT, "every case was skipped");
    return status;
}

const Command command_run = {
    .name = "run",
    .operands = "PATH...",
    .summary = "Run the cases in these YAML files and folders",
    .examples = "spillway run cases.yaml\n"
                "spillway run suites --tag spec --vm builtin --vm 'java -XX:+UseG1GC'\n"
                "spillway run suites --case '*direct*' --repeat 20\n",
    .options = options,
    .least_operands = 1,
    .most_operands = COMMAND_ANY_NUMBER,
    .run = run,
};
