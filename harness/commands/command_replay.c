/* command_replay.c: `spillway replay`, which shows one recorded case again and changes no report. */
#include "harness/commands/command.h"
#include "harness/commands/replay_point.h"
#include "harness/run/record.h"
#include "harness/support/interrupt.h"
#include "harness/support/str.h"
#include "reports/console.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const Option options[] = {
    {"out", "DIR", "the folder of the run that gave the token (default: " RECORD_DEFAULT_OUT ")", 0},
    {"vm", "VM", "run it on this VM instead; a sweep's finding is confirmed there by real exhaustion", 0},
    {"save", "FILE", "also write a sweep's finding to this new file, as a case", 0},
    {"debug", "PORT", "wait for a debugger on this port of 127.0.0.1, and stop it at the fault; no timeout", 0},
    {"explain", NULL, "diagnose the case's error even if the case passes", 0},
    {"heap-dump", "FILE", "write the heap at the case's error to this new HPROF file; gzipped if it ends in .gz", 0},
    {0},
};

static const Case *find_case(Pool *pool, const Record *record) {
    const CaseFile *file = case_file_parse(pool, record->path, record->folder, record->text, stderr);
    if (file->diag.errors) return NULL;
    FOR_EACH (c, file->cases)
        if (str_equal(c->name, record->name)) return c;
    status_report(STATUS_BAD_INPUT, "the record of `%s` is damaged; run the case again", record->name);
    return NULL;
}

static Status show(Pool *pool, Attempt attempt, const RunOptions *run_options, const char *out_path) {
    if (run_options->heap_dump)
        STR_ADDF(pool, &attempt.report.notes,
                 access(run_options->heap_dump, F_OK) == 0 ? "heap dump: %s" : "no heap dump was written to %s",
                 run_options->heap_dump);
    Console console = console_open(stdout, out_path, 1, 1);
    console_case(&console, &attempt.report);
    if (attempt.report.status == CASE_SKIPPED) return STATUS_BAD_INPUT;
    return results_is_failure(attempt.report.status) ? STATUS_FAILED : STATUS_OK;
}

static bool read_heap_dump(const Arguments *arguments, RunOptions *run_options) {
    const char *file = command_value(arguments, "heap-dump", NULL);
    if (!file) return true;
    run_options->heap_dump = disk_join(arguments->pool, disk_resolve(arguments->pool, "."), file);
    bool exists = faccessat(AT_FDCWD, file, F_OK, AT_SYMLINK_NOFOLLOW) == 0;
    if (!exists && access(disk_folder_of(arguments->pool, file), W_OK) == 0) return true;
    status_report(STATUS_BAD_INPUT, "cannot write the heap dump to %s: %s", file, strerror(exists ? EEXIST : errno));
    return false;
}

/* A JVM that cannot refuse a request confirms a point, which the recorded VM first has to find again. */
static Status run_again(const Arguments *arguments, const Case *c, const Record *record, const char *out_path) {
    Pool *pool = arguments->pool;
    const RunOptions *run_options = &record->options;
    const char *other_spec = command_value(arguments, "vm", NULL), *save = command_value(arguments, "save", NULL);
    Vm other, recorded;
    Status status = other_spec ? vm_open(pool, other_spec, ".", &other) : STATUS_OK;
    if (status != STATUS_OK) return status;
    bool confirms = other_spec && run_options->sweep.request && other.vendor && !other.vendor->refuses_requests;
    Vm *vm = other_spec && !confirms ? &other : &recorded;
    if (vm == &recorded && (status = vm_open(pool, record->vm, record->working_folder, vm)) != STATUS_OK) return status;
    Job job = job_prepare(pool, c, vm, run_options->seed);
    if ((status = job_build_all(pool, (Jobs){&job, 1, 1}, 1)) != STATUS_OK) return status;
    if (vm == &recorded && job.build && !str_equal(job.build->key, record->build_key))
        status_report(STATUS_OK, "the program's files or the JDK have changed since that run, so this one may differ");
    RunOptions first = confirms ? job_unobserved_options(run_options) : *run_options;
    Attempt attempt;
    if (attempt_run(pool, &job, &first, &attempt) != ATTEMPT_JUDGED) status = STATUS_BROKEN;
    if (status == STATUS_OK && save) status = replay_point_save(pool, &job, &attempt, save);
    if (status == STATUS_OK && confirms) status = replay_point_confirm(pool, c, &other, run_options, &attempt);
    attempt_close(&attempt);
    return status == STATUS_OK ? show(pool, attempt, run_options, out_path) : status;
}

static Status replay(const Arguments *arguments) {
    Pool *pool = arguments->pool;
    const char *out_path = command_value(arguments, "out", RECORD_DEFAULT_OUT);
    Record record;
    int64_t request;
    const char *token = replay_point_split_token(pool, arguments->operands.items[0], &request);
    Status status = record_read(pool, out_path, token, &record);
    if (status != STATUS_OK) return status;
    record.options.echo = true;
    record.options.sweep.request = request;
    record.options.explain = command_values(arguments, "explain").count;
    const Case *c = find_case(pool, &record);
    if (!c || !command_integer(arguments, "debug", 1, UINT16_MAX, &record.options.debug_port)) return STATUS_BAD_INPUT;
    if (!read_heap_dump(arguments, &record.options)) return STATUS_BAD_INPUT;
    if (request ? !c->sweep : command_value(arguments, "save", NULL) != NULL)
        return command_misuse(arguments->command,
                              "only the token of a sweep's finding has a dot, and only it can be saved");
    if (c->sweep && !request && (record.options.debug_port || record.options.heap_dump))
        return command_misuse(arguments->command,
                              "--debug and --heap-dump take the token of one finding, not of a whole sweep");
    interrupt_catch();
    return run_again(arguments, c, &record, out_path);
}

const Command command_replay = {
    .name = "replay",
    .operands = "TOKEN",
    .summary = "Run one reported case again, and show its output",
    .examples = "spillway replay 3f9c01d27ab4\n"
                "spillway replay 3f9c01d27ab4 --out nightly --debug 5005\n",
    .options = options,
    .least_operands = 1,
    .most_operands = 1,
    .run = replay,
};
