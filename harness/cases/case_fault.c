/* case_fault.c: the `faults` of a case. */
#include "harness/cases/case_parse.h"
#include "harness/cases/field.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <string.h>

static void parse_line(Diag *diag, const Node *scalar, Trigger *trigger) {
    const char *text = scalar->text, *colon = strrchr(text, ':');
    if (colon && colon != text && units_parse_integer(colon + 1, 1, UINT16_MAX, &trigger->line)) {
        trigger->file = disk_name_of(pool_copy_bytes(diag->pool, text, colon - text));
        return;
    }
    diag_error(diag, scalar->span, "`%s` is not a line of a file", text);
    diag_help(diag, "write it as in `Cache.java:12`");
}

static Trigger parse_trigger(Diag *diag, const Node *fault) {
    const Node *at = node_get(fault, "at");
    if (node_is(at, NODE_SCALAR) && !node_is_blank(at))
        at = node_with(diag->pool, NULL, strchr(at->text, ':') ? "line" : "method", at);
    at = field_as_mapping(diag, at, "`at`", vocabulary_trigger_keys);
    Trigger trigger = {.call = field_integer(diag, at, "call", 1, INT64_MAX, 1)};
    const Node *method = field_scalar(diag, at, "method"), *line = field_scalar(diag, at, "line");
    if (method) trigger.method = case_parse_method(diag, method);
    if (line) parse_line(diag, line, &trigger);
    bool has_method = node_get(at, "method"), has_line = node_get(at, "line");
    if (at && has_method == has_line) {
        diag_error(diag, at->span, "`at` needs exactly one of `method` and `line`");
        diag_help(diag, "leave `at` out to inject on entry to `main`");
    }
    return trigger;
}

static void refuse_key(Diag *diag, const Node *fault, const char *key, const char *kind) {
    if (!node_get(fault, key)) return;
    diag_error(diag, node_find(fault, key)->key->span, "`%s` has no meaning for `%s`", key, kind);
    diag_help(diag, "`leave` goes with ballast; `request` and `times` go with `fail`");
}

static void parse_exhaust(Diag *diag, const Node *node, Fault *fault) {
    fault->exhausts = true;
    fault->target = field_word(diag, node, "exhaust", "region to exhaust", vocabulary_exhaustibles);
    fault->leave = field_size(diag, node, "leave", 0);
    if (fault->leave && str_equal(fault->target, "stack")) refuse_key(diag, node, "leave", "exhaust: stack");
    refuse_key(diag, node, "request", "exhaust");
    refuse_key(diag, node, "times", "exhaust");
}

static void parse_fail(Diag *diag, const Node *node, Fault *fault) {
    fault->target = field_word(diag, node, "fail", "region", vocabulary_regions);
    fault->request = field_integer(diag, node, "request", 1, INT64_MAX, 1);
    const char *times = field_text(diag, node, "times");
    bool always = times && strcasecmp(times, "always") == 0;
    int64_t unstated = node_get(node, "until") ? CASE_ALWAYS : 1;
    fault->times = always ? CASE_ALWAYS : field_integer(diag, node, "times", 1, INT64_MAX, unstated);
    refuse_key(diag, node, "leave", "fail");
}

static Fault parse_fault(Diag *diag, const Node *node) {
    Fault fault = {0};
    size_t errors = diag->errors;
    field_as_mapping(diag, node, "a fault", vocabulary_fault_keys);
    const Node *exhaust = node_get(node, "exhaust"), *fail = node_get(node, "fail");
    if (exhaust && !fail) {
        parse_exhaust(diag, node, &fault);
    } else if (fail && !exhaust) {
        parse_fail(diag, node, &fault);
    } else if (diag->errors == errors) {
        diag_error(diag, node->span, "a fault needs exactly one of `exhaust` and `fail`");
        diag_help(diag, "write each fault as an item of its own, as in `- exhaust: heap`");
    }
    fault.at = parse_trigger(diag, node);
    fault.until = field_word(diag, node, "until", "time of release", vocabulary_releases);
    return fault;
}

void case_fault_parse_all(Case *c) {
    Diag *diag = &c->file->diag;
    NodeList items = node_items(diag->pool, node_get(c->node, "faults"));
    FOR_EACH (item, items) *LIST_ADD(diag->pool, c->faults) = parse_fault(diag, *item);
}
