#include "harness/learn/course.h"

#include "harness/jvm/jdk.h"
#include "harness/run/attempt.h"
#include "harness/support/place.h"
#include "harness/support/str.h"
#include "harness/support/units.h"
#include "harness/support/workers.h"

#include <string.h>
#include <unistd.h>

enum { RECORDING_SLOWDOWN = 10, MOST_OUTPUT = 8 * 1024 };

static Status open_vm(Course *course, const char *name, Vm **vm) {
    void **slot = table_slot(course->pool, &course->vms, name);
    if ((*vm = *slot)) return STATUS_OK;
    const char *spec = str_equal(name, LESSON_STOCK_VM) ? jdk_find_builtin(course->pool) : name;
    *slot = *vm = POOL_NEW(course->pool, Vm);
    return spec ? vm_open(course->pool, spec, ".", *vm) : STATUS_BROKEN;
}

static Status add_part(Course *course, const LessonPart *part) {
    FOR_EACH (name, part->vms) {
        Vm *vm;
        Status status = open_vm(course, *name, &vm);
        if (status != STATUS_OK) return status;
        FOR_EACH (c, part->cases) {
            *LIST_ADD(course->pool, course->jobs) = job_prepare(course->pool, *c, vm, job_default_options().seed);
            *LIST_ADD(course->pool, course->owners) = part;
        }
    }
    return STATUS_OK;
}

Status course_prepare(Course *course, Lessons lessons) {
    FOR_EACH (lesson, lessons) {
        FOR_EACH (part, (*lesson)->parts) {
            Status status = add_part(course, part);
            if (status != STATUS_OK) return status;
        }
    }
    return job_build_all(course->pool, course->jobs, workers_default_count());
}

Jobs course_jobs(const Course *course, const LessonPart *part) {
    size_t first = 0, count = part->vms.count * part->cases.count;
    while (course->owners.items[first] != part) first++;
    return (Jobs){course->jobs.items + first, count, count};
}

const Build *course_program(const Course *course, const LessonPart *part) {
    Jobs jobs = course_jobs(course, part);
    FOR_EACH (job, jobs)
        if (job->build) return job->build;
    return NULL;
}

static const char *name_of_vm(Pool *pool, const Vm *vm) {
    if (!str_starts(vm->spec, VM_DEFAULT)) return "stock JDK";
    const char *model = strstr(vm->spec, ":jdk");
    return model ? pool_format(pool, "JDK %s model", model + strlen(":jdk")) : "built-in VM";
}

const char *course_label(Pool *pool, const Job *job) {
    TextList parts = {0};
    str_add(pool, &parts, name_of_vm(pool, job->vm));
    if (job->c->gc) STR_ADDF(pool, &parts, "%s collector", job->c->gc);
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++)
        if (job->c->limits[limit] != CASE_UNSET && vm_has_region(job->vm, vocabulary_limit_keys[limit]))
            STR_ADDF(pool, &parts, "%s %s", vocabulary_limit_keys[limit], text_size(pool, job->c->limits[limit]));
    str_add_all(pool, &parts, job->c->flags);
    if (job->c->program.args.count) STR_ADDF(pool, &parts, "arguments: %s", text_join(pool, job->c->program.args, " "));
    return text_join(pool, parts, ", ");
}

static const char *describe_outcome(Pool *pool, const Attempt *attempt) {
    const ErrorReport *error = attempt->report.error;
    if (attempt->report.status == CASE_SKIPPED)
        return pool_format(pool, "Not run: %s.", attempt->report.reasons.items[0]);
    if (!attempt->launch.folder) return "Not run.";
    const char *end = process_describe_end(pool, &attempt->launch.process);
    if (!error) return pool_format(pool, "No memory error. The program %s.", end);
    const char *name = strrchr(error->class_name, '.');
    return pool_format(pool, "%s%s%s (region: %s; %s). The program %s.", name ? name + 1 : error->class_name,
                       error->message ? ": " : "", error->message ? error->message : "", error->region,
                       error->caught ? "caught" : "not caught", end);
}

static const char *keep_output(Pool *pool, Bytes stream) {
    return stream.data ? str_clip(pool, text_from_bytes(pool, stream.data, stream.length, TEXT_BLOCK), MOST_OUTPUT)
                       : "";
}

/* A program that was killed may leave half a line. */
static json_t *read_steps(const char *path) {
    json_t *steps = pool_require(json_array());
    FILE *file = pool_require_if_short(fopen(path, "re"));
    if (!file) return steps;
    for (json_t *step; (step = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL));) json_array_append_new(steps, step);
    fclose(file);
    unlink(path);
    return steps;
}

bool course_run(const Course *course, const LessonPart *part, const Job *job, bool for_map, LessonRun *run) {
    Pool *pool = course->pool;
    const char *path = disk_join(pool, place_temporary(), "map.jsonl");
    bool is_ours = job_will_launch(job) && job->vm->vendor->inspects;
    bool by_bytecode = str_listed(part->shows, "bytecodes") || str_listed(part->shows, "constants");
    RunOptions options = job_default_options();
    options.explain = is_ours;
    Case c = *job->c;
    Job copy = *job;
    copy.c = &c;
    if (is_ours && (for_map || by_bytecode || str_listed(part->shows, "collections"))) {
        STR_ADDF(pool, &options.vm_flags, "-XX:SpillwayMapFile=%s", path);
        if (by_bytecode) str_add(pool, &options.vm_flags, "-XX:+SpillwayMapBytecodes");
        c.timeout *= RECORDING_SLOWDOWN;
    }
    Attempt attempt;
    bool judged = attempt_run(pool, &copy, &options, &attempt) == ATTEMPT_JUDGED;
    const CaseReport *report = &attempt.report;
    if (judged)
        *run = (LessonRun){course_label(pool, job),
                           describe_outcome(pool, &attempt),
                           keep_output(pool, attempt.launch.process.out),
                           str_listed(part->shows, "stderr") ? keep_output(pool, attempt.launch.process.err) : "",
                           report->diagnosis,
                           results_is_failure(report->status) ? text_join(pool, report->reasons, "; ") : NULL,
                           read_steps(path)};
    attempt_close(&attempt);
    return judged;
}
