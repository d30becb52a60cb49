/* case_parse.h: the steps from a case's YAML to a Case, for this folder's files. Mistakes go to the file's diag. */
#pragma once

#include "harness/cases/case.h"

/* One case that a `matrix` stands for. */
typedef struct {
    const Node *node;
    const char *label; /* "gc=g1, heap=16m"; NULL where there is no matrix */
} Variant;

typedef LIST(Variant) Variants;

/* node_merge for cases: it also drops what `base` says and `top` rules out. */
const Node *case_overlay(Pool *pool, const Node *base, const Node *top);

/* `node` with each of `keys` moved into its `section`: `heap: 1m` becomes `limits: {heap: 1m}`. */
const Node *case_overlay_nest(Pool *pool, const Node *node, const char *section, const char *const *keys);

Variants case_matrix_expand(Diag *diag, const Node *node);

/* How many variants that would give, at most. It reports nothing. */
size_t case_matrix_count(Pool *scratch, const Node *node);

Case case_parse(CaseFile *file, const Node *node);
void case_program_parse(Case *c);
void case_fault_parse_all(Case *c);
void case_sweep_parse(Case *c);
void case_expect_parse(Case *c);

/* Reads the overrides, and checks the case that each would make. */
void case_override_parse_all(Case *c);

/* The text of `scalar` if it has the form `pkg.Class.method`; otherwise NULL, after reporting it. */
const char *case_parse_method(Diag *diag, const Node *scalar);
