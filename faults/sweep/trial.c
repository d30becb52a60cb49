/* trial.c: see trial.h. */
#include "faults/sweep/trial.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "faults/checked.h"
#include "faults/events.h"
#include "faults/jvm.h"
#include "faults/sweep/extensions.h"
#include "faults/sweep/scratch.h"
#include "faults/sweep/settings.h"
#include "faults/sweep/site.h"
#include "faults/sweep/span.h"
#include "faults/sweep/tally.h"

static SweepProgress *progress;

void trial_show_progress(int64_t points) {
    int file = settings.progress ? open(settings.progress, O_RDWR | O_CLOEXEC) : -1;
    if (file < 0) return;
    SweepProgress *all = mmap(NULL, settings.lanes * sizeof *all, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (all != MAP_FAILED) (progress = &all[settings.lane])->points = points;
}

bool trial_budget_is_spent(void) { return settings.budget > 0 && events_now() >= settings.budget; }

TrialEnd trial_fork(int seconds, int *status) {
    jvmtiError error = scratch_is_clean() ? extensions.fork(jvmti, seconds, status) : JVMTI_ERROR_NOT_AVAILABLE;
    if (error == JVMTI_ERROR_NOT_AVAILABLE) return TRIAL_CANNOT_FORK;
    if (error != JVMTI_ERROR_NONE) ledger_give_up("the system refuses another process: %m");
    if (*status == SPILLWAY_IN_CHILD) return TRIAL_IN_CHILD;
    if (ledger->broken) _exit(1);
    /* That is never the workload's doing, so it must be neither a finding nor a point that was tried. */
    if (WIFSIGNALED(*status) && WTERMSIG(*status) == SIGKILL)
        ledger_give_up("a fork of the sweep was killed: the system refused it memory or disk, or someone sent SIGKILL");
    scratch_clean();
    return TRIAL_OVER;
}

static bool timed_out(int status) { return WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM; }

char *trial_describe_end(int status) {
    if (timed_out(status)) return checked_format("did not end within its timeout of %d s", settings.timeout);
    if (!WIFSIGNALED(status)) return checked_format("exited with status %d", WEXITSTATUS(status));
    const char *signal_name = sigabbrev_np(WTERMSIG(status));
    return checked_format("was killed by SIG%s", signal_name ? signal_name : "RT");
}

void trial_report(const Point *point, json_t *place) {
    static const char *const kinds[] = {FINDING_KIND_NAMES};
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        if (!(ledger->outcome.found >> kind & 1)) continue;
        json_t *fields = json_pack("{ss ss sI sI sb sb}", "kind", kinds[kind], "region", region_name(point->region),
                                   "request", (json_int_t)point->request, "site", (json_int_t)point->site, "in_jdk",
                                   point->in_jdk, "impossible", point->impossible);
        if (place) {
            json_object_update(fields, place);
            json_object_set_new(fields, "detail", json_string(ledger->outcome.details[kind]));
            json_object_set_new(fields, "occurrence", json_integer(point->occurrence));
        }
        events_write(EVENT_FINDING, fields);
    }
    json_decref(place);
}

/* A site may have thousands of points, and its stack is wanted once. */
static bool is_news(const Point *point) {
    static Tally reported;
    uint64_t *kinds = tally_of(&reported, tally_mix(point->site, point->in_jdk << 1 | point->impossible));
    bool news = ledger->outcome.found & ~*kinds;
    *kinds |= ledger->outcome.found;
    return news;
}

static void judge(JNIEnv *jni, Point *point, bool here, int status) {
    const Outcome *outcome = &ledger->outcome;
    point->state = outcome->faulted ? POINT_TRIED : POINT_MISSED;
    if (!outcome->faulted) return;
    if (!outcome->finished) {
        AUTO_FREE char *end = trial_describe_end(status);
        ledger_find(timed_out(status) ? FINDING_HANG : FINDING_CRASH, "the JVM %s", end);
    }
    ledger->tried++;
    ledger->reruns += !here;
    ledger->findings += outcome->found != 0;
    if (progress) *progress = (SweepProgress){progress->points, ledger->tried, ledger->findings};
    if (!outcome->found) return;
    trial_report(point, !is_news(point) ? NULL
                        : here          ? site_describe(jni, span.entry)
                                        : json_loads(outcome->place, 0, NULL));
}

TrialEnd trial_run(JNIEnv *jni, Point *point, bool here) {
    ledger->outcome.faulted = ledger->outcome.finished = false;
    ledger->outcome.found = 0;
    int status;
    TrialEnd end = trial_fork(settings.timeout, &status);
    if (end == TRIAL_OVER) judge(jni, point, here, status);
    return end;
}
