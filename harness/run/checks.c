#include "harness/run/checks.h"

#include "harness/support/str.h"
#include "reports/describe.h"

#include <string.h>

enum { QUOTED_BYTES = 200 };

typedef struct {
    Pool *pool;
    CaseReport *report;
} Checker;

static void check(Checker *k, const char *key, const char *expected, const char *observed, bool held) {
    CheckReport outcome = {key, expected, observed, held};
    *LIST_ADD(k->pool, k->report->checks) = outcome;
    if (!held) str_add(k->pool, &k->report->reasons, describe_check(k->pool, &outcome));
}

static const char *quote(Checker *k, const char *text) {
    return text ? pool_format(k->pool, "\"%s\"", text_as(k->pool, str_clip(k->pool, text, QUOTED_BYTES), TEXT_LINE))
                : "none";
}

static const char *yes_or_no(bool value) { return value ? "true" : "false"; }

/* Only a program makes an error of a subclass, so one counts only for a case that expects no region. */
static void check_class(Checker *k, const Expect *expect, const Observation *seen) {
    const ErrorReport *error = k->report->error;
    const char *expected = expect->error ? pool_format(k->pool, "java.lang.%s", expect->error) : "none";
    const char *observed = !error ? "none" : error->class_name ? error->class_name : "an unknown class";
    bool as_subclass = str_equal(expect->region, "none") && str_equal(expected, seen->error_base_class);
    check(k, "error", expected, observed, str_equal(expected, observed) || as_subclass);
}

static void check_details(Checker *k, const Expect *expect, const Observation *seen) {
    const ErrorReport *error = k->report->error;
    if (expect->region) check(k, "region", expect->region, error->region, str_equal(expect->region, error->region));
    if (expect->message)
        check(k, "message", quote(k, expect->message), quote(k, error->message),
              error->message && strstr(error->message, expect->message));
    const char *site =
        error->frames.count ? pool_format(k->pool, "a throw at %s", error->frames.items[0]) : "no frames";
    for (size_t i = 0; i < expect->in.count; i++) check(k, "in", expect->in.items[i], site, seen->in.items[i]);
    if (expect->thread)
        check(k, "thread", quote(k, expect->thread), quote(k, error->thread), str_equal(expect->thread, error->thread));
    if (expect->caught != CASE_UNSET)
        check(k, "caught", yes_or_no(expect->caught), yes_or_no(error->caught), expect->caught == error->caught);
}

static void check_exit(Checker *k, const Expect *expect, const Observation *seen, const ProcessResult *process) {
    int expected = expect->exit != CASE_UNSET ? expect->exit : expect->error && seen->error_left_main;
    int observed = process->code + (process->end == PROCESS_SIGNALLED ? PROCESS_SIGNAL_STATUS : 0);
    const char *cause =
        seen->other_uncaught && observed ? pool_format(k->pool, ", after an %s", seen->other_uncaught) : "";
    check(k, "exit", pool_format(k->pool, "%d", expected), pool_format(k->pool, "%d%s", observed, cause),
          expected == observed);
}

static void check_output(Checker *k, const char *key, TextList texts, Bytes output) {
    const char *rest = output.data, *end = output.data + output.length;
    FOR_EACH (text, texts) {
        const char *found = memmem(rest, end - rest, *text, strlen(*text)), *expected = quote(k, *text);
        if (found) {
            check(k, key, expected, expected, true);
            rest = found + strlen(*text);
        } else if (memmem(output.data, output.length, *text, strlen(*text))) {
            check(k, key, pool_format(k->pool, "%s after %s", expected, quote(k, text[-1])), "it only earlier", false);
        } else {
            check(k, key, expected, output.length ? quote(k, *rest ? rest : output.data) : "no output", false);
        }
    }
}

void checks_apply(Pool *pool, const Expect *expect, const Observation *seen, const ProcessResult *process,
                  CaseReport *report) {
    Checker checker = {pool, report};
    check_class(&checker, expect, seen);
    if (report->error) check_details(&checker, expect, seen);
    check_exit(&checker, expect, seen, process);
    check_output(&checker, "stdout", expect->out, process->out);
    check_output(&checker, "stderr", expect->err, process->err);
}
