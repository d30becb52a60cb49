/* case_sweep.c: the `sweep` of a case. */
#include "harness/cases/case_parse.h"
#include "harness/cases/field.h"
#include "harness/support/str.h"

static void refuse_key(const Case *c, const char *key) {
    const Node *node = node_get(c->node, key);
    if (!node) return;
    diag_error(&c->file->diag, node->span, "a sweep cannot have `%s`", key);
    diag_help(&c->file->diag, "it chooses its own faults, and the workload's verify() says what to expect");
}

void case_sweep_parse(Case *c) {
    Diag *diag = &c->file->diag;
    if (!node_get(c->node, "sweep")) return;
    const Node *node = field_mapping(diag, c->node, "sweep", vocabulary_sweep_keys); /* NULL for a bare `sweep:` */
    Sweep *sweep = c->sweep = POOL_NEW(diag->pool, Sweep);
    sweep->class_name = field_text(diag, node, "class");
    sweep->regions = field_words(diag, node, "regions", "region", vocabulary_regions);
    if (!sweep->regions.count) str_add_words(diag->pool, &sweep->regions, WORDS("heap", "stack"));
    sweep->always = str_equal(field_word(diag, node, "times", "number of times", vocabulary_sweep_times), "always");
    sweep->all = field_boolean(diag, node, "all") > 0;
    sweep->budget = field_duration(diag, node, "budget", SWEEP_DEFAULT_BUDGET_SECONDS);
    sweep->include = field_texts(diag, node, "include");
    sweep->exclude = field_texts(diag, node, "exclude");
    sweep->every_call = field_boolean(diag, node, "every-call") > 0;
    sweep->jdk_internals = field_boolean(diag, node, "jdk-internals") > 0;
    sweep->fail_on = field_words(diag, node, "fail-on", "kind of finding", vocabulary_finding_kinds);
    sweep->known = field_texts(diag, node, "known");
    refuse_key(c, "faults");
    refuse_key(c, "expect");
}
