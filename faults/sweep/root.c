/* root.c: see root.h. The points are tried in batches, the most wanted first. Each batch costs one more run of the
 * workload, so a batch is as large as seems to fit in what is left of the budget. */
#include "faults/sweep/root.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "faults/events.h"
#include "faults/jvm.h"
#include "faults/sweep/preload.h"
#include "faults/sweep/role.h"
#include "faults/sweep/scratch.h"
#include "faults/sweep/settings.h"
#include "faults/sweep/tally.h"
#include "faults/sweep/trial.h"

enum { SMALLEST_BATCH = 256 };

static int64_t own_points;

static void silence_output(void) {
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
}

/* True in the child. */
static bool fork_run(int seconds, int *status) {
    TrialEnd end = trial_fork(seconds, status);
    if (end == TRIAL_CANNOT_FORK) ledger_give_up("the JVM holds a socket, pipe or OS thread, so it cannot be forked");
    return end == TRIAL_IN_CHILD;
}

/* Those of the next that return a bool give true in a child. */

static bool survey(bool is_first) {
    ledger->point_count = ledger->unlisted = ledger->left_out = 0;
    ledger->survey_passed = false;
    int status;
    if (fork_run(settings.timeout, &status)) {
        if (settings.request || !is_first) silence_output();
        jvm_enable(JVMTI_EVENT_CLASS_PREPARE, is_first);
        if (is_first && settings.lane == 0) role_count_lines(true);
        role_survey();
        return true;
    }
    AUTO_FREE char *end = trial_describe_end(status);
    if (!ledger->survey_passed || status) ledger_give_up("the workload fails with no fault: the JVM %s", end);
    return false;
}

static bool rerun(JNIEnv *jni, Point *point) {
    TrialEnd end = trial_run(jni, point, false);
    if (end == TRIAL_OVER && point->state == POINT_MISSED) {
        point->by_context = true;
        end = trial_run(jni, point, false);
    }
    if (end != TRIAL_IN_CHILD) return false;
    if (!settings.request) silence_output();
    role_try(point);
    return true;
}

static bool try_batch(JNIEnv *jni, const uint32_t *batch, int64_t count) {
    for (int64_t i = 0; i < count; i++) ledger->points[batch[i]].state = POINT_CHOSEN;
    int status;
    if (fork_run(0, &status)) {
        silence_output();
        role_walk();
        return true;
    }
    for (int64_t i = 0; i < count && !trial_budget_is_spent(); i++) {
        Point *point = &ledger->points[batch[i]];
        /* One that the walker did not reach gets a second chance, in a run of its own. */
        if (point->state != POINT_TRIED && rerun(jni, point)) return true;
    }
    return false;
}

/* A walker goes in the order of the run, so within one batch the budget may run out before the most wanted points. */
static int64_t cut_at_next_novelty(const uint32_t *batch, int64_t size) {
    int64_t alike = 1;
    while (alike < size && ledger->points[batch[alike]].novelty == ledger->points[batch[0]].novelty) alike++;
    return alike;
}

static int64_t batch_size(int64_t done, double seconds_taken) {
    int64_t left = own_points - done;
    if (settings.budget <= 0) return left;
    double fitting = done ? (settings.budget - events_now()) / 2 / (seconds_taken / (double)done) : 0;
    if (fitting < SMALLEST_BATCH) fitting = SMALLEST_BATCH;
    return fitting < (double)left ? cut_at_next_novelty(ledger->order + done, (int64_t)fitting) : left;
}

static bool try_within_budget(JNIEnv *jni) {
    double started = events_now();
    for (int64_t done = 0, size; done < own_points && !trial_budget_is_spent(); done += size) {
        size = batch_size(done, events_now() - started);
        if (try_batch(jni, ledger->order + done, size)) return true;
    }
    return false;
}

static bool replay(JNIEnv *jni) {
    if (!own_points) ledger_give_up("the workload has no such point");
    Point *point = &ledger->points[ledger->order[0]];
    events_write(EVENT_POINT,
                 json_pack("{ss sI sI si}", "region", region_name(point->region), "context", (json_int_t)point->context,
                           "occurrence", (json_int_t)point->occurrence, "depth", point->depth));
    return rerun(jni, point);
}

static Point read_point(const json_t *event) {
    return (Point){.request = settings.request,
                   .by_context = true,
                   .region = region_named(json_string_value(json_object_get(event, "region"))),
                   .context = json_integer_value(json_object_get(event, "context")),
                   .occurrence = json_integer_value(json_object_get(event, "occurrence")),
                   .depth = (int32_t)json_integer_value(json_object_get(event, "depth"))};
}

static int most_wanted_first(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    int by_novelty = ledger->points[first].novelty - ledger->points[second].novelty;
    if (by_novelty) return by_novelty;
    uint64_t seed = tally_mix(0, settings.seed);
    return tally_mix(tally_mix(seed, first), 0) < tally_mix(tally_mix(seed, second), 0) ? -1 : 1;
}

static bool is_own(int64_t index) {
    if (settings.request) return ledger->points[index].request == settings.request;
    return index % settings.shards == settings.shard && index / settings.shards % settings.lanes == settings.lane;
}

static void choose_points(void) {
    for (int64_t i = 0; i < ledger->point_count; i++)
        if (is_own(i)) ledger->order[own_points++] = i;
    qsort(ledger->order, own_points, sizeof *ledger->order, most_wanted_first);
    trial_show_progress(own_points);
}

static _Noreturn void report_and_end(void) {
    json_int_t contexts = 0, contexts_tried = 0, missed = 0;
    for (int64_t i = 0; i < own_points; i++) {
        const Point *point = &ledger->points[ledger->order[i]];
        contexts += point->novelty != REPEAT;
        contexts_tried += point->novelty != REPEAT && point->state == POINT_TRIED;
        missed += point->state == POINT_MISSED;
    }
    bool counts_for_all = !settings.request && !settings.lane && !settings.shard;
    events_write(EVENT_SWEPT, json_pack("{sI sI sI sI sI sI sI sI}", "points",
                                        (json_int_t)own_points + (counts_for_all ? ledger->unlisted : 0), "tried",
                                        (json_int_t)ledger->tried, "contexts", contexts, "contexts_tried",
                                        contexts_tried, "missed", missed, "reruns", (json_int_t)ledger->reruns,
                                        "left_out", (json_int_t)(counts_for_all ? ledger->left_out : 0), "all_shards",
                                        (json_int_t)ledger->point_count));
    _exit(0);
}

void root_run(JNIEnv *jni) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (!scratch_confine()) ledger_give_up("cannot prepare the scratch folder: %m");
    if (settings.point) {
        role_try_alone(read_point(settings.point));
        return;
    }
    role_count_lines(false);
    if (survey(true) || (preload_classes() && survey(false))) return;
    choose_points();
    if (!(settings.request ? replay(jni) : try_within_budget(jni))) report_and_end();
}
