/* node.h: YAML as a tree whose every value knows its place in the file.
 * N1. A finished node never changes, so aliases, defaults and variants share subtrees.
 * N2. A mapping's keys are distinct scalars. */
#pragma once

#include "harness/cases/diag.h"

typedef enum { NODE_SCALAR, NODE_LIST, NODE_MAPPING } NodeKind;

typedef struct Node Node;
typedef LIST(const Node *) NodeList;

typedef struct {
    const Node *key, *value;
} Pair;

struct Node {
    NodeKind kind;
    Span span;
    bool plain;   /* a scalar with no quotes */
    bool literal; /* a `|` block, whose lines are the file's lines */
    union {
        const char *text;
        NodeList items;
        LIST(Pair) pairs;
    };
};

/* The documents of the file. After a mistake, which is reported, there may be fewer. */
NodeList node_parse(Diag *diag);

bool node_is(const Node *node, NodeKind kind); /* false for NULL */

/* True for a value that was left empty, or is `null`. */
bool node_is_blank(const Node *node);

/* The entry for `key`; NULL if there is none, or if `mapping` is anything else. */
const Pair *node_find(const Node *mapping, const char *key);

/* The value for `key`; NULL as above, and for `~`. */
const Node *node_get(const Node *mapping, const char *key);

/* A list's items; none for a missing or blank value; and any other value alone. */
NodeList node_items(Pool *pool, const Node *node);

Node *node_new(Pool *pool, NodeKind kind, Span span);

/* A copy of `mapping`, which may be NULL, with `key` set to `value`; or without it if `value` is NULL. */
const Node *node_with(Pool *pool, const Node *mapping, const char *key, const Node *value);

/* `top` laid over `base`: mappings merge key by key, and anything else replaces. */
const Node *node_merge(Pool *pool, const Node *base, const Node *top);

/* Where a line and column of a scalar's text lie in the file. */
Span node_span_within(Diag *diag, const Node *scalar, uint32_t line, uint32_t column);
