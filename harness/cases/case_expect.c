/* case_expect.c: the `expect` of a case. An expectation that could never be checked is a mistake, not a pass. */
#include "harness/cases/case_parse.h"
#include "harness/cases/field.h"
#include "harness/support/str.h"

#include <string.h>

/* Even a bare `null` is text here, since Java programs print it. */
static TextList parse_output(Diag *diag, const Node *expect, const char *key) {
    if (!node_is(node_get(expect, key), NODE_SCALAR)) return field_texts(diag, expect, key);
    TextList texts = {0};
    const char *text = field_text(diag, expect, key);
    if (text) str_add(diag->pool, &texts, text);
    return texts;
}

static const char *parse_error(Diag *diag, const Node *expect) {
    static const char package[] = "java.lang.";
    const Node *scalar = field_scalar(diag, expect, "error");
    if (!scalar || node_is_blank(scalar)) return "none";
    const char *name = scalar->text + (str_starts(scalar->text, package) ? strlen(package) : 0);
    const char *error = field_as_word(diag, scalar->span, name, "error", vocabulary_errors);
    if (!error && !str_nearest(name, vocabulary_errors))
        diag_help(diag, "check any other throwable with `stderr` and `exit`");
    return error;
}

static void refuse_details_of_no_error(Diag *diag, const Node *expect) {
    for (const char *const *key = vocabulary_error_details; *key; key++) {
        if (!node_get(expect, *key)) continue;
        diag_error(diag, node_find(expect, *key)->key->span, "`%s` describes an error, but none is expected", *key);
        diag_help(diag, "add `error: OutOfMemoryError` or `error: StackOverflowError`");
        return;
    }
}

void case_expect_parse(Case *c) {
    Diag *diag = &c->file->diag;
    Expect *expect = &c->expect;
    size_t errors = diag->errors;
    const Node *node = field_mapping(diag, c->node, "expect", vocabulary_expect_keys);
    const char *error = parse_error(diag, node);
    if (!str_equal(error, "none"))
        expect->error = error;
    else if (diag->errors == errors)
        refuse_details_of_no_error(diag, node);
    expect->region = field_word(diag, node, "region", "region", vocabulary_expected_regions);
    expect->message = field_text(diag, node, "message");
    expect->thread = field_text(diag, node, "thread");
    if (node_is_blank(node_get(node, "in"))) case_parse_method(diag, node_get(node, "in"));
    NodeList methods = field_scalars(diag, node, "in");
    FOR_EACH (method, methods) str_add(diag->pool, &expect->in, case_parse_method(diag, *method));
    expect->caught = field_boolean(diag, node, "caught");
    expect->exit = field_integer(diag, node, "exit", 0, UINT8_MAX, CASE_UNSET);
    expect->out = parse_output(diag, node, "stdout");
    expect->err = parse_output(diag, node, "stderr");
}
