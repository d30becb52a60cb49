#include "harness/run/sweep_verdict.h"

#include "faults/protocol.h"
#include "faults/sweep/protocol.h"
#include "harness/run/events.h"
#include "harness/run/verdict.h"
#include "harness/support/str.h"
#include "harness/support/table.h"

#include <string.h>

#define REJECTION "nothing to sweep: "
#define MOCK_SUFFIX "$MockitoMock"

/* The points of one site that broke the same check. */
typedef struct {
    FindingReport report;
    int64_t request; /* of the point that the report shows */
    bool in_jdk, impossible;
} Group;

typedef struct {
    Pool *pool;
    const Job *job;
    CaseReport *report;
    Table groups_by_key;
    LIST(Group *) groups;
    int64_t contexts, contexts_tried, missed, reruns, left_out, all_shards;
} Tally;

/* Mockito ends the name of a mock's class with a number that differs from build to build. */
static const char *lasting_name(Pool *pool, const char *method) {
    const char *mock = strstr(method, MOCK_SUFFIX "$");
    if (!mock) return method;
    return pool_format(pool, "%.*s" MOCK_SUFFIX "%s", (int)(mock - method), method, mock + strcspn(mock, "."));
}

/* It has no line numbers, so that it outlives edits. */
static const char *signature_of(Pool *pool, const FindingReport *finding, const char *program_method) {
    const char *frame = finding->frames.count ? finding->frames.items[0] : "";
    const char *method = pool_copy_bytes(pool, frame, strcspn(frame, "("));
    bool names_two = *program_method && !str_equal(method, program_method);
    return pool_format(pool, "%s %s %s%s%s", finding->kind, finding->region, lasting_name(pool, method),
                       names_two ? " from " : "", names_two ? lasting_name(pool, program_method) : "");
}

static void show_point(Tally *t, Group *group, const json_t *event) {
    FindingReport *finding = &group->report;
    const json_t *frames = json_object_get(event, "frames");
    group->request = number_of(event, "request");
    finding->detail = pool_copy(t->pool, text_of(event, "detail"));
    finding->thread = pool_copy(t->pool, text_of(event, "thread"));
    finding->frames = (TextList){0};
    for (size_t i = 0; i < json_array_size(frames); i++)
        if (json_is_string(json_array_get(frames, i)))
            str_add(t->pool, &finding->frames, pool_copy(t->pool, json_string_value(json_array_get(frames, i))));
    finding->signature = signature_of(t->pool, finding, text_of(event, "program"));
    finding->replay = pool_format(t->pool, "%s%c%jd", t->job->token, SWEEP_TOKEN_SEPARATOR, (intmax_t)group->request);
}

static void read_finding(Tally *t, const json_t *event) {
    bool in_jdk = flag_of(event, "in_jdk"), impossible = flag_of(event, "impossible");
    const char *key = pool_format(t->pool, "%s %jd %d %d", text_of(event, "kind"), (intmax_t)number_of(event, "site"),
                                  in_jdk, impossible);
    Group **slot = (Group **)table_slot(t->pool, &t->groups_by_key, key), *group = *slot;
    if (!group) {
        group = *slot = POOL_NEW(t->pool, Group);
        *LIST_ADD(t->pool, t->groups) = group;
        *group = (Group){{.kind = pool_copy(t->pool, text_of(event, "kind")),
                          .region = pool_copy(t->pool, text_of(event, "region"))},
                         .in_jdk = in_jdk,
                         .impossible = impossible};
        show_point(t, group, event);
    }
    group->report.count++;
    bool is_better = !group->report.frames.count || number_of(event, "request") < group->request;
    if (is_better && json_object_get(event, "frames")) show_point(t, group, event);
}

static void read_totals(Tally *t, const json_t *event) {
    t->report->sweep->points += number_of(event, "points");
    t->report->sweep->tried += number_of(event, "tried");
    t->contexts += number_of(event, "contexts");
    t->contexts_tried += number_of(event, "contexts_tried");
    t->missed += number_of(event, "missed");
    t->reruns += number_of(event, "reruns");
    t->left_out += number_of(event, "left_out");
    t->all_shards = number_of(event, "all_shards");
}

/* Every lane meets the same problem. */
static void add_reason(Tally *t, const char *reason) {
    if (!str_listed(t->report->reasons, reason)) str_add(t->pool, &t->report->reasons, reason);
}

static void read_lane(Tally *t, const Launch *launch) {
    bool accounted_for = false;
    json_t *event;
    for (size_t at = 0; (event = events_next(launch->events, &at)); json_decref(event)) {
        const char *kind = events_kind(event);
        if (!*kind) add_reason(t, EVENTS_DAMAGED);
        if (str_equal(kind, EVENT_FINDING)) read_finding(t, event);
        if (str_equal(kind, EVENT_SWEPT)) read_totals(t, event);
        if (str_equal(kind, EVENT_PROBLEM)) add_reason(t, pool_copy(t->pool, text_of(event, "reason")));
        if (str_equal(kind, EVENT_REJECTED))
            add_reason(t, pool_format(t->pool, REJECTION "%s", text_of(event, "reason")));
        accounted_for |= str_index(kind, WORDS(EVENT_SWEPT, EVENT_PROBLEM, EVENT_REJECTED)) >= 0;
    }
    if (!accounted_for)
        add_reason(t, pool_format(t->pool, "the sweep did not finish: the JVM %s",
                                  process_describe_failure(t->pool, &launch->process)));
}

bool sweep_verdict_is_rejection(const CaseReport *report) {
    return report->reasons.count && str_starts(report->reasons.items[0], REJECTION);
}

static void classify(const Sweep *sweep, Group *group) {
    FindingReport *finding = &group->report;
    finding->label = group->in_jdk                                  ? "inside the JDK's own initialisation or linkage"
                     : group->impossible                            ? "no real stack could overflow here"
                     : str_listed(sweep->known, finding->signature) ? "known"
                                                                    : NULL;
    bool is_grave = str_index(finding->kind, vocabulary_finding_kinds) < FINDING_FIRST_NOTE;
    finding->note = finding->label || !(is_grave || str_listed(sweep->fail_on, finding->kind));
}

static int gravest_then_earliest(const void *a, const void *b) {
    const Group *first = *(Group *const *)a, *second = *(Group *const *)b;
    if (first->report.note != second->report.note) return first->report.note - second->report.note;
    if (first->request != second->request) return first->request < second->request ? -1 : 1;
    return str_index(first->report.kind, vocabulary_finding_kinds) -
           str_index(second->report.kind, vocabulary_finding_kinds);
}

/* The agent tells instructions apart, and people tell lines apart. A poisoned class is one finding, wherever it was
 * hit. */
static const char *shown_site(Pool *pool, const FindingReport *finding) {
    if (str_equal(finding->kind, vocabulary_finding_kinds[FINDING_CLASS_POISONED])) return finding->detail;
    const char *program_method = strrchr(finding->signature, ' ') + 1;
    FOR_EACH (frame, finding->frames)
        if (str_starts(*frame, program_method))
            return pool_format(pool, "%s %s %s", finding->signature, finding->frames.items[0], *frame);
    return finding->signature;
}

/* Moves the count of each group that would look like an earlier one to that one. */
static void join_alike(Tally *t) {
    Table shown = {0};
    FOR_EACH (group, t->groups) {
        FindingReport *finding = &(*group)->report;
        const char *key =
            pool_format(t->pool, "%s %s", shown_site(t->pool, finding), finding->label ? finding->label : "");
        FindingReport **first = (FindingReport **)table_slot(t->pool, &shown, key);
        if (*first) {
            (*first)->count += finding->count;
            finding->count = 0;
        } else {
            *first = finding;
        }
    }
}

/* Gives how many fail the sweep. */
static int64_t list_findings(Tally *t) {
    int64_t failing = 0;
    FOR_EACH (group, t->groups) classify(t->job->c->sweep, *group);
    LIST_SORT(t->groups, gravest_then_earliest);
    join_alike(t);
    FOR_EACH (group, t->groups) {
        if (!(*group)->report.count) continue;
        *LIST_ADD(t->pool, t->report->sweep->findings) = (*group)->report;
        failing += !(*group)->report.note;
    }
    return failing;
}

static void check_effort(Tally *t) {
    const SweepReport *sweep = t->report->sweep;
    if (t->report->reasons.count || sweep->tried) return;
    if (sweep->points)
        add_reason(t, t->missed ? "no point was tried: the workload does not run the same way twice"
                                : "no point was tried before the budget ran out");
    else if (!t->all_shards && t->job->c->sweep->include.count)
        add_reason(t, "no point matches `include`; name a package, a class or a method in full");
    else if (!t->all_shards)
        add_reason(t, "no fault fired: the workload asks these regions for nothing");
}

static void add_notes(Tally *t) {
    Pool *pool = t->pool;
    const SweepReport *sweep = t->report->sweep;
    TextList *notes = &t->report->notes;
    if (sweep->tried + t->missed < sweep->points)
        STR_ADDF(pool, notes, "the budget ran out; the points tried cover %s of %s",
                 text_number(pool, t->contexts_tried), text_count(pool, t->contexts, "calling context"));
    if (t->missed)
        STR_ADDF(pool, notes, "%s could not be tried: the workload does not run the same way twice",
                 text_count(pool, t->missed, "point"));
    if (t->left_out)
        STR_ADDF(pool, notes, "left out: %s of the JDK's own initialisers and linkage",
                 text_count(pool, t->left_out, "request"));
}

void sweep_verdict_judge(Pool *pool, const Job *job, const Launch *launches, size_t count, CaseReport *report) {
    Tally tally = {.pool = pool, .job = job, .report = report};
    report->sweep = POOL_NEW(pool, SweepReport);
    report->sweep->workload = job->main_class;
    for (size_t i = 0; i < count; i++) read_lane(&tally, &launches[i]);
    report->sweep->reruns = tally.reruns;
    check_effort(&tally);
    add_notes(&tally);
    bool ran = !report->reasons.count;
    int64_t failing = list_findings(&tally);
    if (failing) STR_ADDF(pool, &report->reasons, "the sweep made %s", text_count(pool, failing, "finding"));
    report->status =
        ran ? verdict_allow_for_known_failure(pool, job, report, failing ? CASE_FAILED : CASE_PASSED) : CASE_ERROR;
}
