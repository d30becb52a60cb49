/* condition.h: a test of the VM that a case is about to run on, as in `requires` and `overrides`. */
#pragma once

#include "harness/cases/node.h"

typedef struct {
    int least, most;
} VersionRange;

typedef struct {
    TextList wanted, refused;
} NameTest;

/* A zeroed Condition always holds. */
typedef struct {
    LIST(VersionRange) java; /* any one of them */
    NameTest vm, gc;
} Condition;

/* What a condition is tested against. */
typedef struct {
    int java;
    TextList vm_names; /* the most exact first */
    const char *gc;
} Platform;

/* "Requires Java 11" admits later versions, and "when Java 11" does not. */
typedef enum { LONE_VERSION_IS_LEAST, LONE_VERSION_IS_EXACT } LoneVersion;

/* Reads the keys `java`, `vm` and `gc` of a mapping, and no others. A scalar or list in its place names VMs. */
Condition condition_parse(Diag *diag, const Node *node, LoneVersion lone);

/* The same for the value of `key`, which may hold nothing else. */
Condition condition_parse_field(Diag *diag, const Node *parent, const char *key, LoneVersion lone);

/* A collector's name in the vocabulary, from that or its flag's spelling; NULL after reporting an unknown one. */
const char *condition_parse_collector(Diag *diag, Span span, const char *text);

/* NULL if the condition holds; otherwise what it wants and what there is. */
const char *condition_unmet(Pool *pool, const Condition *condition, const Platform *platform);
