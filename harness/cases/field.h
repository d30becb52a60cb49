/* field.h: reads the value of a mapping's key as a type. A wrong value is reported, and reads as a missing one. */
#pragma once

#include "harness/cases/node.h"

/* The mapping under `key`, whose keys must all be among `keys`; NULL if there is none. */
const Node *field_mapping(Diag *diag, const Node *parent, const char *key, const char *const *keys);

/* The same check for a value in hand. `what` names it in messages. */
const Node *field_as_mapping(Diag *diag, const Node *node, const char *what, const char *const *keys);

const Node *field_scalar(Diag *diag, const Node *parent, const char *key);
const char *field_text(Diag *diag, const Node *parent, const char *key);

/* A list of scalars, or one alone. */
NodeList field_scalars(Diag *diag, const Node *parent, const char *key);
TextList field_texts(Diag *diag, const Node *parent, const char *key);

int64_t field_integer(Diag *diag, const Node *parent, const char *key, int64_t least, int64_t most, int64_t missing);
int64_t field_size(Diag *diag, const Node *parent, const char *key, int64_t missing);
double field_duration(Diag *diag, const Node *parent, const char *key, double missing);

/* 1, 0, or -1 if it is missing. */
int field_boolean(Diag *diag, const Node *parent, const char *key);

/* The one of `words` that `text` is, in any letter case; NULL after reporting that it is no known `what`. */
const char *field_as_word(Diag *diag, Span span, const char *text, const char *what, const char *const *words);
const char *field_word(Diag *diag, const Node *parent, const char *key, const char *what, const char *const *words);

/* A list of such words, or one alone, with each once. */
TextList field_words(Diag *diag, const Node *parent, const char *key, const char *what, const char *const *words);
