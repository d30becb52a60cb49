#include "harness/run/launch.h"

#include "faults/protocol.h"
#include "faults/sweep/protocol.h"
#include "harness/run/counting.h"
#include "harness/run/exception_log.h"
#include "harness/run/flags.h"
#include "harness/run/plan.h"
#include "harness/support/place.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#define WITNESS_CLASS "spillway.harness.Witness"

static const char *make_folder(Pool *pool, ForkServer *server) {
    if (server && *server->folder) {
        if (mkdir(server->folder, 0700) == 0) return server->folder;
        fork_server_stop(server); /* what its last program left could not be removed */
    }
    const char *folder = disk_make_unique_folder(pool, disk_join(pool, place_temporary(), "case-"));
    if (server && folder) snprintf(server->folder, sizeof server->folder, "%s", folder);
    return folder;
}

static bool prepare_folder(Pool *pool, const Job *job, const RunOptions *options, Launch *launch) {
    launch->folder = make_folder(pool, options->server);
    if (!launch->folder) return false;
    launch->scratch = disk_join(pool, launch->folder, "scratch");
    if (options->heap_dump) launch->heap_dump = disk_join(pool, launch->folder, options->heap_dump);
    json_t *plan = plan_for_job(job, options->debug_port, launch->heap_dump);
    char *text = pool_require(json_dumps(plan, JSON_COMPACT));
    bool ready =
        mkdir(launch->scratch, 0700) == 0 && disk_write_text(disk_join(pool, launch->folder, AGENT_PLAN_FILE), text);
    free(text);
    json_decref(plan);
    return ready;
}

static const char *classpath(Pool *pool, const Job *job) {
    TextList entries = {0};
    if (job->build) str_add(pool, &entries, disk_join(pool, job->build->folder, BUILD_CLASSES));
    str_add_all(pool, &entries, job->c->program.classpath);
    if (!job->vm->probe.jvmti) str_add(pool, &entries, place_library(pool, PROBE_JAR));
    return text_join(pool, entries, ":");
}

/* The forks of a sweep publish nothing for tools, and their temporary files are wiped with the scratch folder. */
static void add_sweep_driver(Pool *pool, Launch *launch) {
    STR_ADDF(pool, &launch->command, "-Xbootclasspath/a:%s", place_library(pool, SWEEP_DRIVER_JAR));
    STR_ADDF(pool, &launch->command, "-Djava.io.tmpdir=%s", launch->scratch);
    str_add_words(pool, &launch->command, WORDS("-XX:-UsePerfData", "-XX:+DisableAttachMechanism", SWEEP_DRIVER_CLASS));
}

static void add_libraries(Pool *pool, const Job *job, Launch *launch) {
    if (job->vm->probe.jvmti)
        STR_ADDF(pool, &launch->command, "-agentpath:%s=%s", place_library(pool, AGENT_LIBRARY), launch->folder);
    if (job_has_native_code(job)) STR_ADDF(pool, &launch->command, "-Djava.library.path=%s", job->build->folder);
}

static void add_program(Pool *pool, const Job *job, Launch *launch) {
    TextList *command = &launch->command;
    exception_log_add_flag(pool, job->vm, command);
    str_add_words(pool, command, WORDS("-cp", classpath(pool, job)));
    if (!job->vm->probe.jvmti)
        str_add_words(pool, command, WORDS(WITNESS_CLASS, disk_join(pool, launch->folder, AGENT_EVENTS_FILE)));
    if (job->sweep_plan) add_sweep_driver(pool, launch);
    str_add(pool, command, job->main_class);
    str_add_all(pool, command, job->c->program.args);
}

static ProcessLimits choose_limits(const Job *job, const RunOptions *options, TextList boot_command) {
    return (ProcessLimits){.seconds = options->debug_port ? 0 : job->c->timeout,
                           .memory = options->most_memory ? options->most_memory : flags_memory_cap(boot_command),
                           .output = options->most_output};
}

static bool is_shortage(const ProcessResult *process) {
    int cause = process->code;
    return process->end == PROCESS_NOT_STARTED &&
           (cause == EAGAIN || cause == ENOMEM || cause == EMFILE || cause == ENFILE);
}

bool launch_run(Pool *pool, const Job *job, const RunOptions *options, int64_t seed, Launch *launch) {
    Status severity = options->is_dispensable ? STATUS_OK : STATUS_BROKEN;
    *launch = (Launch){.command = flags_boot_command(pool, job, seed)};
    str_add_all(pool, &launch->command, options->vm_flags);
    TextList counting = {0};
    if (!prepare_folder(pool, job, options, launch) ||
        (counting_applies(job, options) && !counting_add_flags(pool, job, options, &counting))) {
        status_report(severity, "cannot write in %s: %s", place_temporary(), strerror(errno));
        return false;
    }
    ProcessLimits limits = choose_limits(job, options, launch->command);
    if (options->debug_port)
        STR_ADDF(pool, &launch->command, "-agentlib:jdwp=transport=%s,server=y,suspend=y,address=127.0.0.1:%" PRId64,
                 job->vm->vendor->inspects ? "jvm,quiet=y" : "dt_socket", options->debug_port);
    add_libraries(pool, job, launch);
    ForkRequest fork = {options->server, launch->command.count};
    str_add_all(pool, &launch->command, counting);
    add_program(pool, job, launch);
    launch->process =
        process_run(pool, &(ProcessRequest){launch->command, launch->scratch, job->c->program.input, limits,
                                            options->echo, fork.server ? fork_server_fork : NULL, &fork});
    if (is_shortage(&launch->process)) {
        status_report(severity, "cannot start another JVM: %s\nhelp: try a smaller -j", strerror(launch->process.code));
        return false;
    }
    const char *complaint = strstr(launch->process.err.data, AGENT_CANNOT_WRITE);
    if (complaint && !process_succeeded(&launch->process)) {
        complaint += strlen(AGENT_PREFIX);
        status_report(severity, "%s", text_from_bytes(pool, complaint, strcspn(complaint, "\n"), TEXT_LINE));
        return false;
    }
    launch->events = disk_read(pool, disk_join(pool, launch->folder, AGENT_EVENTS_FILE), 256 * MIB);
    return true;
}

void launch_remove_files(const Launch *launch) {
    if (launch->folder) disk_remove_tree(launch->folder);
}
