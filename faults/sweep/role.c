/* role.c: see role.h. */
#include "faults/sweep/role.h"

#include <unistd.h>

#include "faults/events.h"
#include "faults/inspect.h"
#include "faults/jvm.h"
#include "faults/sweep/extensions.h"
#include "faults/sweep/settings.h"
#include "faults/sweep/site.h"
#include "faults/sweep/span.h"
#include "faults/sweep/survey.h"
#include "faults/sweep/trial.h"

/* A trial has hung once it needs this many times what the whole workload did, and then some. The first hang is given
 * the longer allowance, so that slow recovery alone cannot fail a sweep. */
enum { SLOWDOWN = 20, FIRST_HANG_WORK = 100 * 1000 * 1000, LATER_HANG_WORK = 1000 * 1000 };
#define NANOS_PER_DAY (INT64_C(86400) * 1000 * 1000 * 1000)

typedef enum { ROLE_SURVEY, ROLE_WALKER, ROLE_TRIAL } Role;

static Role role;
static int64_t requests;
static Point *next;  /* a walker's */
static Point target; /* a trial's */
static bool alone;

static struct {
    bool happened, in_force, may_have_poisoned;
    const ThreadState *thread;
    jint depth;
} fault;

bool role_is_survey(void) { return role == ROLE_SURVEY; }
bool role_has_faulted(void) { return fault.happened; }
bool role_may_have_poisoned(void) { return fault.may_have_poisoned; }
bool role_is_alone(void) { return alone; }

void role_count_lines(bool counts) {
    if (extensions.pause_counting(jvmti, !counts) != JVMTI_ERROR_NONE)
        ledger_give_up("the system refuses memory for the line counts");
}

void role_finish(void) {
    ledger->outcome.finished = true;
    if (role == ROLE_SURVEY) ledger->survey_passed = true;
    if (alone) {
        if (fault.happened) trial_report(&target, json_loads(ledger->outcome.place, 0, NULL));
        events_write(EVENT_SWEPT, json_pack("{si si}", "points", 1, "tried", fault.happened));
    }
    _exit(0);
}

void role_fail(const char *why) {
    if (role == ROLE_SURVEY || alone) ledger_give_up("the workload fails with no fault: %s", why);
    _exit(0); /* it has strayed from the survey, and its points are counted as missed */
}

static void survey_stalled(const char *description) {
    ledger_give_up("the workload hangs with no fault: %s", description);
}

void role_survey(void) {
    role = ROLE_SURVEY;
    extensions.set_watchdog(jvmti, INT64_MAX, 365 * NANOS_PER_DAY, survey_stalled);
}

static void find_next_chosen(void) {
    while (next < ledger->points + ledger->point_count && next->state != POINT_CHOSEN) next++;
    if (next == ledger->points + ledger->point_count || trial_budget_is_spent()) _exit(0);
}

static void walker_stalled(const char *description) { role_fail(description); }

void role_walk(void) {
    role = ROLE_WALKER;
    next = ledger->points;
    find_next_chosen();
    extensions.set_watchdog(jvmti, INT64_MAX, 365 * NANOS_PER_DAY, walker_stalled);
}

void role_try(const Point *point) {
    role = ROLE_TRIAL;
    target = *point;
}

void role_try_alone(Point point) {
    role_try(&point);
    alone = true;
}

static void trial_stalled(const char *description) {
    ledger->hang_seen = true;
    ledger_find(FINDING_HANG, "%s", description);
    role_finish();
}

static void leave_place(JNIEnv *jni) {
    json_t *place = site_describe(jni, span.entry);
    size_t length = json_dumpb(place, ledger->outcome.place, PLACE_BYTES - 1, JSON_COMPACT);
    ledger->outcome.place[length < PLACE_BYTES ? length : 0] = '\0';
    json_decref(place);
}

void role_note_fault(JNIEnv *jni) {
    leave_place(jni);
    fault.happened = fault.may_have_poisoned = true;
    events_write(EVENT_FIRED, NULL);
}

static bool begin_fault(ThreadState *self, const Site *site) {
    const Baseline *baseline = &ledger->baselines[span.workload];
    extensions.set_watchdog(jvmti, SLOWDOWN * baseline->work + (ledger->hang_seen ? LATER_HANG_WORK : FIRST_HANG_WORK),
                            SLOWDOWN * baseline->nanos + NANOS_PER_DAY, trial_stalled);
    role_count_lines(true);
    ledger->outcome.faulted = fault.happened = true;
    fault.may_have_poisoned = site->in_initialiser;
    fault.in_force = settings.always;
    fault.thread = self;
    fault.depth = span_depth(self);
    if (!settings.always) span_watch_regions(false);
    return true;
}

void role_lift_fault(void) { fault.in_force = false; }

/* A full stack refuses only its own thread, and only as deep as the fault. */
static bool refuses_again(JNIEnv *jni, ThreadState *self, Region region) {
    if (!fault.in_force || region != target.region) return false;
    jint depth = span_depth(self);
    if (region == REGION_STACK && (self != fault.thread || depth < fault.depth)) return false;
    Site site = site_here(jni, region, depth);
    if ((site.in_jdk && !target.in_jdk) || (!site.in_program && self == span.state)) return false;
    if (site.in_mockito || (region == REGION_STACK && site.in_reserve)) return false;
    fault.may_have_poisoned |= site.in_initialiser;
    return true;
}

static bool walk(JNIEnv *jni, ThreadState *self, Region region) {
    Site site = site_here(jni, region, span_depth(self));
    if ((uint32_t)site.context != next->context) role_fail("it is not the same as in the survey");
    TrialEnd end = trial_run(jni, next, true);
    if (end == TRIAL_IN_CHILD) {
        role_try(next);
        return begin_fault(self, &site);
    }
    if (end == TRIAL_CANNOT_FORK) next->state = POINT_NEEDS_RERUN;
    find_next_chosen();
    return false;
}

static bool arrive(JNIEnv *jni, ThreadState *self, Region region) {
    Site site = site_here(jni, region, span_depth(self));
    if ((uint32_t)site.context != target.context) role_fail("it is not the same as in the survey");
    leave_place(jni);
    if (settings.request) inspect_error();
    if (alone) jvm_stop_in_debugger(jvmti);
    return begin_fault(self, &site);
}

static bool is_target(JNIEnv *jni, const ThreadState *self, Region region) {
    static uint32_t occurrences;
    if (!target.by_context) return requests == target.request;
    if (region != target.region || (region == REGION_STACK && span_depth(self) != target.depth)) return false;
    if ((uint32_t)site_here(jni, region, span_depth(self)).context != target.context) return false;
    return region == REGION_STACK || ++occurrences == target.occurrence;
}

bool role_refuses(JNIEnv *jni, ThreadState *self, Region region) {
    if (fault.happened) return refuses_again(jni, self, region);
    requests++;
    if (role == ROLE_WALKER) return requests == next->request && walk(jni, self, region);
    if (role == ROLE_TRIAL) return is_target(jni, self, region) && arrive(jni, self, region);
    survey_request(jni, self, region, requests);
    return false;
}
