#include "harness/run/job.h"

#include "harness/support/digest.h"
#include "harness/support/str.h"
#include "harness/support/units.h"
#include "harness/support/workers.h"

RunOptions job_default_options(void) {
    return (RunOptions){.seed = 1,
                        .repeats = 1,
                        .workers = workers_default_count(),
                        .most_output = 16 * MIB,
                        .sweep = {.lanes = 1, .shard = 1, .shards = 1}};
}

RunOptions job_unobserved_options(const RunOptions *options) {
    RunOptions quiet = *options;
    quiet.debug_port = 0;
    quiet.heap_dump = NULL;
    quiet.explain = quiet.echo = false;
    return quiet;
}

static const char *make_token(Pool *pool, const Case *c, const Vm *vm, int64_t seed) {
    Digest digest = digest_begin();
    digest_add_text(&digest, c->file->diag.path);
    digest_add_text(&digest, c->name);
    digest_add_text(&digest, vm->spec);
    digest_add_number(&digest, seed);
    return digest_hex(pool, digest, JOB_TOKEN_DIGITS);
}

/* The collector that the case asks for, or else the VM's. */
static const char *wanted_collector(const Case *c, const Vm *vm) {
    const char *name = vm_chosen_collector(vm, c->flags);
    if (!name) name = c->gc;
    if (!name) name = vm_chosen_collector(vm, vm->probe.arguments);
    return name ? name : vm->vendor->collectors->name;
}

static const char *choose_collector(Pool *pool, Job *job, Vm *vm) {
    const char *wanted = wanted_collector(job->c, vm), *fixed = vm_chosen_collector(vm, vm->probe.arguments);
    if (fixed)
        return str_equal(fixed, wanted)
                   ? NULL
                   : pool_format(pool, "needs the %s collector, and the VM's flags choose %s", wanted, fixed);
    const Collector *collector = vm_find_collector(pool, vm, wanted);
    if (!collector) return pool_format(pool, "this VM has no %s collector", wanted);
    if (!vm_chosen_collector(vm, job->c->flags)) job->collector = collector;
    return NULL;
}

static const char *lacks_region(Pool *pool, const Vm *vm, const char *region) {
    return vm_has_region(vm, region) ? NULL : pool_format(pool, "this VM has no %s", region);
}

static const char *cannot_inject(Pool *pool, const Case *c, const Vm *vm) {
    if (c->sweep && !vm->vendor->refuses_requests) return "a sweep needs the built-in VM";
    for (size_t i = 0; c->sweep && i < c->sweep->regions.count; i++)
        if (!vm_has_region(vm, c->sweep->regions.items[i])) return lacks_region(pool, vm, c->sweep->regions.items[i]);
    FOR_EACH (fault, c->faults) {
        if (!vm->probe.jvmti) return "this VM has no JVMTI, so no fault can be injected";
        if (!fault->exhausts && !vm->vendor->refuses_requests) return "`fail` needs the built-in VM";
        if (!vm_has_region(vm, fault->target)) return lacks_region(pool, vm, fault->target);
    }
    return NULL;
}

static const char *cannot_observe(Pool *pool, const Expect *expect, const Vm *vm) {
    if (!vm->probe.jvmti && expect->caught == true) return "this VM has no JVMTI, so a caught error cannot be seen";
    return lacks_region(pool, vm, expect->region);
}

Job job_prepare(Pool *pool, const Case *c, Vm *vm, int64_t seed) {
    Job job = {.c = c, .vm = vm, .token = make_token(pool, c, vm, seed)};
    if (vm->probe.problem) return job;
    Platform platform = {vm->probe.java, vm->names, wanted_collector(c, vm)};
    job.c = c = case_for_platform(c, &platform);
    if (c->file->diag.errors) return job;
    if (!condition_unmet(pool, &c->known_failure_when, &platform)) job.known_failure = c->known_failure;
    const char *unmet = condition_unmet(pool, &c->requirement, &platform);
    if (unmet) job.skip = pool_format(pool, "requires %s", unmet);
    if (!job.skip) job.skip = cannot_inject(pool, c, vm);
    if (!job.skip) job.skip = cannot_observe(pool, &c->expect, vm);
    if (!job.skip) job.skip = choose_collector(pool, &job, vm);
    return job;
}

bool job_has_native_code(const Job *job) {
    FOR_EACH (source, job->c->program.sources)
        if (source->language == SOURCE_C) return true;
    return false;
}

const char *job_region_of_fault(const Job *job, const Fault *fault) {
    if (!str_equal(fault->target, "intern")) return fault->target;
    return str_listed(job->vm->names, "builtin:jdk6") ? "permgen" : "heap";
}

bool job_will_launch(const Job *job) { return !job->skip && !job->vm->probe.problem; }

Status job_build_all(Pool *pool, Jobs jobs, size_t threads) {
    BuildSet set = {.pool = pool};
    Status status = STATUS_OK;
    FOR_EACH (job, jobs) {
        if (job->c->file->diag.errors) return STATUS_BAD_INPUT;
        if (job_will_launch(job) && (status = build_request(&set, job->c, job->vm, &job->build)) != STATUS_OK)
            return status;
    }
    if ((status = build_all(&set, threads)) != STATUS_OK) return status;
    FOR_EACH (job, jobs)
        if (job_will_launch(job) && !(job->main_class = build_main_class(job->build, job->c)))
            status = STATUS_BAD_INPUT;
    return status;
}
