/* command_replay.c: `spillway replay`, which shows one recorded case again and changes no report. */
#include "harness/commands/command.h"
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
    {"vm", "VM", "run it on this VM instead", 0},
    {"debug", "PORT", "wait for a debugger on this port of 127.0.0.1, and stop it at the fault; no timeout", 0},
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

static Status show(Pool *pool, const Job *job, const RunOptions *run_options, const char *out_path) {
    Attempt attempt;
    AttemptEnd end = attempt_run(pool, job, run_options, &attempt);
    attempt_close(&attempt);
    if (end != ATTEMPT_JUDGED) return STATUS_BROKEN;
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

static Status replay(const Arguments *arguments) {
    Pool *pool = arguments->pool;
    const char *out_path = command_value(arguments, "out", RECORD_DEFAULT_OUT),
               *other_vm = command_value(arguments, "vm", NULL);
    Record record;
    Status status = record_read(pool, out_path, arguments->operands.items[0], &record);
    if (status != STATUS_OK) return status;
    record.options.echo = true;
    const Case *c = find_case(pool, &record);
    if (!c || !command_integer(arguments, "debug", 1, UINT16_MAX, &record.options.debug_port)) return STATUS_BAD_INPUT;
    if (!read_heap_dump(arguments, &record.options)) return STATUS_BAD_INPUT;
    interrupt_catch();
    Vm vm;
    status = other_vm ? vm_open(pool, other_vm, ".", &vm) : vm_open(pool, record.vm, record.working_folder, &vm);
    if (status != STATUS_OK) return status;
    Job job = job_prepare(pool, c, &vm, record.options.seed);
    if ((status = job_build_all(pool, (Jobs){&job, 1, 1}, 1)) != STATUS_OK) return status;
    if (!other_vm && job.build && !str_equal(job.build->key, record.build_key))
        status_report(STATUS_OK, "the program's files or the JDK have changed since that run, so this one may differ");
    return show(pool, &job, &record.options, out_path);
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
