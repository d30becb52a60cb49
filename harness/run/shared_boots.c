#include "harness/run/shared_boots.h"

#include "harness/run/flags.h"
#include "harness/support/str.h"
#include "harness/support/table.h"
#include "vm/include/spillway_fork_server.h"

#include <ctype.h>
#include <string.h>
#include <sys/resource.h>

/* An idle server holds about 6 MiB of its own. */
enum { SERVERS_IN_ALL = 64, FEWEST_SERVERS_EACH = 4, LAUNCHER_WORDS = 2 };
/* What this process keeps open, lifelines included. */
enum { OWN_DESCRIPTORS = 32, WORKER_DESCRIPTORS = 12, SERVER_DESCRIPTORS = 5 };

typedef struct {
    size_t jobs, last_job;
} Boot;

typedef struct {
    const Boot *boot; /* NULL if it cannot be shared */
    size_t earlier;   /* jobs with the same one */
} Use;

typedef struct {
    const Boot *boot; /* NULL while it is free */
    ForkServer server;
} Slot;

struct SharedBoots {
    Use *uses;   /* by job */
    Slot *slots; /* each worker's lie together */
    size_t workers, slots_each;
};

/* Any other flag may open a file, load an agent, or ask something of the launcher, which a fork does not return to. */
static bool is_plain(const char *flag) {
    static const char *const prefixes[] = {"-D",      "-Xmx", "-Xms", "-Xmn",  "-Xss",  "-Xint",
                                           "-Xbatch", "-ea",  "-da",  "-XX:+", "-XX:-", VM_MODEL_FLAG};
    if (str_equal(flag, SPILLWAY_FORK_SERVER_FLAG)) return false;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (str_starts(flag, prefixes[i])) return true;
    const char *value = strchr(flag, '=');
    return str_starts(flag, "-XX:") && value && isdigit((unsigned char)value[1]) &&
           strlen(value + 1) <= strspn(value + 1, "0123456789") + 1;
}

static bool runs_plainly(const Job *job, const RunOptions *options) {
    return job_will_launch(job) && job->vm->is_builtin && !job->c->sweep && !job_has_native_code(job) &&
           options->repeats == 1 && !options->debug_port && !options->vm_flags.count;
}

/* NULL if the job's boot cannot be shared. */
static const char *boot_name(Pool *pool, const Job *job, const RunOptions *options) {
    if (!runs_plainly(job, options)) return NULL;
    TextList command = flags_boot_command(pool, job, options->seed);
    for (size_t i = LAUNCHER_WORDS; i < command.count; i++)
        if (!is_plain(command.items[i]) || strchr(command.items[i], '\n')) return NULL;
    return text_join(pool, command, "\n");
}

static void find_uses(Pool *pool, Use *uses, Jobs jobs, const RunOptions *options) {
    Pool scratch = {0};
    Table boots = {0};
    for (size_t i = 0; i < jobs.count; i++) {
        const char *name = boot_name(&scratch, &jobs.items[i], options);
        if (!name) continue;
        void **known = table_slot(&scratch, &boots, name);
        Boot *boot = *known ? *known : (*known = POOL_NEW(pool, Boot));
        uses[i] = (Use){boot, boot->jobs++};
        boot->last_job = i;
    }
    pool_free(&scratch);
}

/* Idle servers must not use up the descriptors that the cases need. */
static size_t count_slots_each(size_t workers) {
    struct rlimit files;
    size_t needed = OWN_DESCRIPTORS + workers * WORKER_DESCRIPTORS;
    if (!workers || getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur < needed) return 0;
    size_t wanted = SERVERS_IN_ALL / workers > FEWEST_SERVERS_EACH ? SERVERS_IN_ALL / workers : FEWEST_SERVERS_EACH;
    size_t affordable = (files.rlim_cur - needed) / SERVER_DESCRIPTORS / workers;
    return wanted < affordable ? wanted : affordable;
}

SharedBoots *shared_boots_plan(Pool *pool, Jobs jobs, const RunOptions *options) {
    SharedBoots *boots = POOL_NEW(pool, SharedBoots);
    boots->workers = (size_t)options->workers < jobs.count ? (size_t)options->workers : jobs.count;
    boots->slots_each = count_slots_each(boots->workers);
    boots->uses = pool_alloc(pool, jobs.count * sizeof(Use));
    boots->slots = pool_alloc(pool, boots->workers * boots->slots_each * sizeof(Slot));
    find_uses(pool, boots->uses, jobs, options);
    return boots;
}

ForkServer *shared_boots_server(SharedBoots *boots, size_t job, size_t worker) {
    const Use *use = &boots->uses[job];
    Slot *own = boots->slots + worker * boots->slots_each, *unused = NULL;
    for (Slot *slot = own; use->boot && slot < own + boots->slots_each; slot++) {
        if (slot->boot == use->boot) return &slot->server;
        if (!slot->boot || slot->boot->last_job < job) unused = slot;
    }
    /* A server pays only if this worker is likely to fork it again. */
    if (!unused || use->boot->jobs - use->earlier <= boots->workers) return NULL;
    fork_server_stop(&unused->server);
    *unused = (Slot){.boot = use->boot};
    return &unused->server;
}

void shared_boots_stop(SharedBoots *boots) {
    for (size_t i = 0; i < boots->workers * boots->slots_each; i++) fork_server_stop(&boots->slots[i].server);
}
