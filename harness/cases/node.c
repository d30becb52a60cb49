#include "harness/cases/node.h"

#include "harness/support/str.h"

#include <string.h>

bool node_is(const Node *node, NodeKind kind) { return node && node->kind == kind; }

bool node_is_blank(const Node *node) {
    return node_is(node, NODE_SCALAR) && node->plain && str_index(node->text, WORDS("", "null", "Null", "NULL")) >= 0;
}

const Pair *node_find(const Node *mapping, const char *key) {
    if (!node_is(mapping, NODE_MAPPING)) return NULL;
    FOR_EACH (pair, mapping->pairs)
        if (str_equal(pair->key->text, key)) return pair;
    return NULL;
}

const Node *node_get(const Node *mapping, const char *key) {
    const Pair *pair = node_find(mapping, key);
    if (!pair) return NULL;
    return pair->value->plain && str_equal(pair->value->text, "~") ? NULL : pair->value;
}

NodeList node_items(Pool *pool, const Node *node) {
    if (node_is(node, NODE_LIST)) return node->items;
    NodeList items = {0};
    if (node && !node_is_blank(node)) *LIST_ADD(pool, items) = node;
    return items;
}

Node *node_new(Pool *pool, NodeKind kind, Span span) {
    Node *node = POOL_NEW(pool, Node);
    node->kind = kind;
    node->span = span;
    return node;
}

const Node *node_with(Pool *pool, const Node *mapping, const char *key, const Node *value) {
    if (!mapping && !value) return NULL;
    Node *copy = node_new(pool, NODE_MAPPING, mapping ? mapping->span : value->span);
    if (node_is(mapping, NODE_MAPPING))
        FOR_EACH (pair, mapping->pairs)
            if (!str_equal(pair->key->text, key)) *LIST_ADD(pool, copy->pairs) = *pair;
    if (!value) return copy;
    Node *name = node_new(pool, NODE_SCALAR, value->span);
    name->text = key;
    *LIST_ADD(pool, copy->pairs) = (Pair){name, value};
    return copy;
}

const Node *node_merge(Pool *pool, const Node *base, const Node *top) {
    if (!top || (node_is(base, NODE_MAPPING) && node_is_blank(top))) return base;
    if (!node_is(base, NODE_MAPPING) || !node_is(top, NODE_MAPPING)) return top;
    Node *merged = node_new(pool, NODE_MAPPING, top->span);
    FOR_EACH (pair, base->pairs)
        if (!node_find(top, pair->key->text)) *LIST_ADD(pool, merged->pairs) = *pair;
    FOR_EACH (pair, top->pairs) {
        const Node *value = node_merge(pool, node_get(base, pair->key->text), pair->value);
        *LIST_ADD(pool, merged->pairs) = (Pair){pair->key, value};
    }
    return merged;
}

Span node_span_within(Diag *diag, const Node *scalar, uint32_t line, uint32_t column) {
    if (!scalar->literal || line < 1) return scalar->span;
    const char *text = scalar->text, *next;
    uint32_t reached = 1;
    for (; reached < line && (next = strchr(text, '\n')) && next[1]; reached++) text = next + 1;
    Span span = {scalar->span.line + reached, column ? column : 1, 1};
    size_t in_file = strspn(diag_line(diag, span.line), " "), in_text = strspn(text, " ");
    if (in_file > in_text) span.column += in_file - in_text;
    return span;
}
