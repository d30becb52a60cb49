#include "harness/run/sweep.h"

#include "faults/sweep/protocol.h"
#include "harness/run/events.h"
#include "harness/run/sweep_progress.h"
#include "harness/run/sweep_verdict.h"
#include "harness/support/interrupt.h"
#include "harness/support/units.h"
#include "harness/support/workers.h"
#include "reports/results_json.h"

/* Past its budget a lane may yet need this many runs of the workload: the survey, a walker, and the last trial. */
enum { RUNS_PAST_BUDGET = 4 };

typedef struct {
    Pool pool;
    Launch launch;
    bool launched;
} Lane;

typedef struct {
    const Job *job;
    const RunOptions *options;
    int64_t seed;
    Lane *lanes;
    int lane_count;
    const char *progress;
} Crew;

static double budget_of(const Sweep *sweep, const RunOptions *options) {
    return sweep->all || options->sweep.request ? 0 : sweep->budget;
}

static json_t *plan_sweep(const Case *c, const RunOptions *options, int64_t seed) {
    const Sweep *sweep = c->sweep;
    const SweepOptions *part = &options->sweep;
    return pool_require(json_pack("{so sb sb sb so so sf si sI si si si si sI}", "regions",
                                  results_json_texts(sweep->regions), "always", sweep->always, "every_call",
                                  sweep->every_call, "jdk_internals", sweep->jdk_internals, "include",
                                  results_json_texts(sweep->include), "exclude", results_json_texts(sweep->exclude),
                                  "budget", budget_of(sweep, options), "timeout", (int)(c->timeout + 0.999), "seed",
                                  (json_int_t)seed, "shard", (int)part->shard - 1, "shards", (int)part->shards, "lane",
                                  0, "lanes", 1, "request", (json_int_t)part->request));
}

bool sweep_launch(Pool *pool, const Job *job, const RunOptions *options, int64_t seed, json_t *changes, double seconds,
                  Launch *launch) {
    Case limited = *job->c;
    limited.timeout = seconds;
    Job lane = *job;
    lane.c = &limited;
    lane.sweep_plan = plan_sweep(job->c, options, seed);
    json_object_update_new(lane.sweep_plan, pool_require(changes));
    bool launched = launch_run(pool, &lane, options, seed, launch);
    json_decref(lane.sweep_plan);
    return launched;
}

/* A debugger's connection cannot be forked, so the point is first found in a run without one. */
static bool find_point(const Crew *crew, Lane *lane, json_t *changes) {
    RunOptions quiet = job_unobserved_options(crew->options);
    if (!sweep_launch(&lane->pool, crew->job, &quiet, crew->seed, json_object(), 0, &lane->launch)) return false;
    json_t *points = events_of_kind(lane->launch.events, EVENT_POINT);
    if (json_array_size(points)) json_object_set(changes, "point", json_array_get(points, 0));
    json_decref(points);
    return true;
}

static bool run_lane(void *context, size_t index, size_t worker) {
    Crew *crew = context;
    const Case *c = crew->job->c;
    Lane *lane = &crew->lanes[index];
    double budget = budget_of(c->sweep, crew->options);
    json_t *changes = json_pack("{si si}", "lane", (int)index, "lanes", crew->lane_count);
    if (crew->progress) json_object_set_new(changes, "progress", json_string(crew->progress));
    if (crew->options->debug_port) {
        lane->launched = find_point(crew, lane, changes);
        if (!json_object_get(changes, "point")) {
            json_decref(changes);
            return lane->launched;
        }
        launch_remove_files(&lane->launch);
    }
    lane->launched = sweep_launch(&lane->pool, crew->job, crew->options, crew->seed, changes,
                                  budget ? budget + RUNS_PAST_BUDGET * c->timeout : 0, &lane->launch);
    return lane->launched;
}

static AttemptEnd judge_lanes(Pool *pool, const Crew *crew, CaseReport *report) {
    Launch *launches = pool_alloc(&crew->lanes->pool, crew->lane_count * sizeof *launches);
    for (int i = 0; i < crew->lane_count; i++) launches[i] = crew->lanes[i].launch;
    for (int i = 0; i < crew->lane_count; i++)
        if (!crew->lanes[i].launched) return interrupt_signal() ? ATTEMPT_INTERRUPTED : ATTEMPT_BROKEN;
    sweep_verdict_judge(pool, crew->job, launches, crew->lane_count, report);
    /* What was found before an interrupt is not lost. */
    return interrupt_signal() && !(report->sweep && report->sweep->findings.count) ? ATTEMPT_INTERRUPTED
                                                                                   : ATTEMPT_JUDGED;
}

AttemptEnd sweep_run(Pool *pool, const Job *job, const RunOptions *options, int64_t seed, Attempt *attempt) {
    double start = units_now();
    int count = options->sweep.request ? 1 : (int)options->sweep.lanes;
    Crew crew = {job, options, seed, pool_alloc(pool, count * sizeof(Lane)), count, NULL};
    SweepBar *bar =
        options->sweep.shows_progress ? sweep_progress_start(pool, count, budget_of(job->c->sweep, options)) : NULL;
    crew.progress = sweep_progress_file(bar);
    workers_run(count, count, run_lane, &crew);
    sweep_progress_stop(bar);
    AttemptEnd end = judge_lanes(pool, &crew, &attempt->report);
    attempt->report.seconds = units_now() - start;
    attempt->launch = crew.lanes->launch;
    attempt->scratch = crew.lanes->pool;
    for (int i = 1; i < count; i++) {
        launch_remove_files(&crew.lanes[i].launch);
        pool_free(&crew.lanes[i].pool);
    }
    return end;
}
