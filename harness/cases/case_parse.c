/* case_parse.c: the keys of one case, apart from those that have a file of their own. */
#include "harness/cases/case_parse.h"

#include "harness/cases/field.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <string.h>

enum { DEFAULT_TIMEOUT_SECONDS = 30 };

const char *case_parse_method(Diag *diag, const Node *scalar) {
    const char *text = scalar->text, *dot = strrchr(text, '.');
    if (dot && dot != text && dot[1] && !strpbrk(text, " (#:/")) return text;
    diag_error(diag, scalar->span, "`%s` is not the name of a method", text);
    diag_help(diag, "write it with its class and no arguments, as in `Cache.put` or `pkg.Outer$Inner.run`");
    return NULL;
}

static void parse_name(Case *c) {
    Diag *diag = &c->file->diag;
    c->name = c->base_name = field_text(diag, c->node, "name");
    bool already_reported = !c->name && node_get(c->node, "name");
    if (already_reported || (c->name && *c->name)) return;
    diag_error(diag, c->node->span, "this case has no `name`");
    diag_help(diag, "add `name:` with a sentence that says what it checks");
}

static void parse_limits(Case *c) {
    Diag *diag = &c->file->diag;
    const Node *limits = field_mapping(diag, c->node, "limits", vocabulary_limit_keys);
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        const char *key = vocabulary_limit_keys[limit];
        int64_t bytes = c->limits[limit] = field_size(diag, limits, key, CASE_UNSET);
        if (bytes == CASE_UNSET || bytes >= KIB || limit == LIMIT_DIRECT) continue;
        diag_error(diag, node_get(limits, key)->span, "%d bytes is not a possible size for `%s`", (int)bytes, key);
        diag_help(diag, "a plain number counts bytes; add a unit, as in `%dm`", bytes ? (int)bytes : 16);
    }
    if (c->limits[LIMIT_HEAP] == CASE_UNSET || c->limits[LIMIT_YOUNG] <= c->limits[LIMIT_HEAP]) return;
    diag_error(diag, node_get(limits, "young")->span, "`young` is larger than `heap`");
    diag_help(diag, "the young generation is a part of the heap");
}

static void parse_flags(Case *c) {
    Diag *diag = &c->file->diag;
    NodeList scalars = field_scalars(diag, c->node, "flags");
    bool one_line = node_is(node_get(c->node, "flags"), NODE_SCALAR);
    FOR_EACH (scalar, scalars) {
        const char *text = (*scalar)->text;
        if (one_line)
            str_add_all(diag->pool, &c->flags, str_split_quoted(diag->pool, text));
        else
            str_add(diag->pool, &c->flags, text);
    }
    if (!c->flags.count || strchr("-@", c->flags.items[0][0])) return;
    diag_error(diag, scalars.items[0]->span, "`%s` is not a JVM flag", c->flags.items[0]);
    diag_help(diag, "flags start with `-`; the program's own arguments go in `program.args`");
}

static void parse_known_failure(Case *c) {
    Diag *diag = &c->file->diag;
    const Node *node = node_get(c->node, "known-failure");
    if (!node) return;
    if (node->kind == NODE_MAPPING) {
        field_mapping(diag, c->node, "known-failure", vocabulary_known_failure_keys);
        c->known_failure = field_text(diag, node, "reason");
        c->known_failure_when = node_get(node, "when")
                                    ? condition_parse_field(diag, node, "when", LONE_VERSION_IS_EXACT)
                                    : condition_parse(diag, node, LONE_VERSION_IS_EXACT);
    } else {
        c->known_failure = field_text(diag, c->node, "known-failure");
    }
    if (c->known_failure && str_index(c->known_failure, WORDS("", "true", "false", "yes", "no", "null")) < 0) return;
    diag_error(diag, node->span, "`known-failure` needs a reason");
    diag_help(diag, "say why the case fails, as in `known-failure: the VM reports the wrong region`");
}

Case case_parse(CaseFile *file, const Node *node) {
    Diag *diag = &file->diag;
    Case c = {.file = file, .node = node, .line = node->span.line};
    field_as_mapping(diag, node, "a case", vocabulary_case_keys);
    parse_name(&c);
    c.why = field_text(diag, node, "why");
    c.tags = field_texts(diag, node, "tags");
    case_sweep_parse(&c);
    case_program_parse(&c);
    parse_limits(&c);
    const Node *gc = field_scalar(diag, node, "gc");
    c.gc = gc ? condition_parse_collector(diag, gc->span, gc->text) : NULL;
    parse_flags(&c);
    case_fault_parse_all(&c);
    case_expect_parse(&c);
    c.timeout = field_duration(diag, node, "timeout", DEFAULT_TIMEOUT_SECONDS);
    c.requirement = condition_parse_field(diag, node, "requires", LONE_VERSION_IS_LEAST);
    parse_known_failure(&c);
    return c;
}
