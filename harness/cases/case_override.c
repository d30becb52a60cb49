/* case_override.c: the `overrides` of a case, which change it on the VMs that they match. */
#include "harness/cases/case_parse.h"
#include "harness/cases/field.h"
#include "harness/support/str.h"

static bool is_condition_key(const char *key) {
    return str_index(key, WORDS("when", "requires")) >= 0 || str_index(key, vocabulary_condition_keys) >= 0;
}

/* All the parts of an entry's condition, wherever they stand, as one mapping; NULL if it has none. */
static const Node *gather_condition(Diag *diag, const Node *entry) {
    const Node *condition = NULL;
    FOR_EACH (pair, entry->pairs) {
        const char *key = pair->key->text;
        if (!is_condition_key(key) || node_is_blank(pair->value)) continue;
        bool nested = str_index(key, vocabulary_condition_keys) < 0;
        const Node *part = nested && pair->value->kind == NODE_MAPPING
                               ? field_mapping(diag, entry, key, vocabulary_condition_keys)
                               : node_with(diag->pool, NULL, nested ? "vm" : key, pair->value);
        condition = node_merge(diag->pool, condition, part);
    }
    return condition;
}

/* The keys of `expect` may stand directly in an entry, since most overrides change nothing else. */
static void parse_entry(Case *c, const Node *written) {
    Diag *diag = &c->file->diag;
    const Node *nested = case_overlay_nest(diag->pool, written, "expect", vocabulary_expect_keys);
    const Node *entry = field_as_mapping(diag, nested, "an override", vocabulary_override_keys);
    if (!entry) return;
    const Node *condition = gather_condition(diag, entry);
    if (!condition) {
        diag_error(diag, entry->span, "this override does not say which VMs it is for");
        diag_help(diag, "add a condition, as in `when: {vm: builtin}` or `when: {java: \"<=11\"}`");
    }
    Node *changes = node_new(diag->pool, NODE_MAPPING, entry->span);
    FOR_EACH (pair, entry->pairs)
        if (!is_condition_key(pair->key->text) && str_index(pair->key->text, vocabulary_override_keys) >= 0)
            *LIST_ADD(diag->pool, changes->pairs) = *pair;
    *LIST_ADD(diag->pool, c->overrides) = (Override){condition_parse(diag, condition, LONE_VERSION_IS_EXACT), changes};
    case_parse(c->file, case_overlay(diag->pool, c->node, changes));
}

static bool is_keyed_by_vm(const Node *overrides) {
    if (!node_is(overrides, NODE_MAPPING)) return false;
    FOR_EACH (pair, overrides->pairs)
        if (is_condition_key(pair->key->text) || pair->value->kind != NODE_MAPPING) return false;
    return true;
}

void case_override_parse_all(Case *c) {
    Pool *pool = c->file->diag.pool;
    const Node *overrides = node_get(c->node, "overrides");
    if (is_keyed_by_vm(overrides)) {
        FOR_EACH (pair, overrides->pairs) parse_entry(c, node_with(pool, pair->value, "vm", pair->key));
        return;
    }
    NodeList entries = node_items(pool, overrides);
    FOR_EACH (entry, entries) parse_entry(c, *entry);
}

const Case *case_for_platform(const Case *c, const Platform *platform) {
    Pool *pool = c->file->diag.pool;
    const Node *node = c->node;
    FOR_EACH (override, c->overrides)
        if (!condition_unmet(pool, &override->when, platform)) node = case_overlay(pool, node, override->changes);
    if (node == c->node) return c;
    Case *changed = POOL_NEW(pool, Case);
    *changed = case_parse(c->file, node);
    changed->name = c->name;
    changed->line = c->line;
    return changed;
}
