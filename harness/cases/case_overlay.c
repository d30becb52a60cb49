/* case_overlay.c: lays a case over its defaults, or a variant or an override over its case. */
#include "harness/cases/case_parse.h"
#include "harness/support/str.h"

#include <string.h>

static const Node *without_keys(Pool *pool, const Node *base, const char *section, const char *const *keys) {
    const Node *kept = node_get(base, section);
    if (!node_is(kept, NODE_MAPPING)) return base;
    for (; *keys; keys++)
        if (node_find(kept, *keys)) kept = node_with(pool, kept, *keys, NULL);
    return node_with(pool, base, section, kept);
}

static bool has_source(const Node *program) {
    for (const char *const *key = vocabulary_source_keys; *key; key++)
        if (node_get(program, *key)) return true;
    return false;
}

static bool expects_no_error(const Node *expect) {
    const Node *error = node_get(expect, "error");
    if (!error) return node_find(expect, "error");
    return node_is_blank(error) || (node_is(error, NODE_SCALAR) && strcasecmp(error->text, "none") == 0);
}

const Node *case_overlay(Pool *pool, const Node *base, const Node *top) {
    if (has_source(node_get(top, "program"))) base = without_keys(pool, base, "program", vocabulary_source_keys);
    if (expects_no_error(node_get(top, "expect"))) base = without_keys(pool, base, "expect", vocabulary_error_details);
    return node_merge(pool, base, top);
}

const Node *case_overlay_nest(Pool *pool, const Node *node, const char *section, const char *const *keys) {
    for (; *keys; keys++) {
        const Pair *pair = node_find(node, *keys);
        if (!pair) continue;
        const Node *nested = node_with(pool, node_get(node, section), *keys, pair->value);
        node = node_with(pool, node_with(pool, node, *keys, NULL), section, nested);
    }
    return node;
}
