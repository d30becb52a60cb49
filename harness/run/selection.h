/* selection.h: which of the loaded cases a run takes. */
#pragma once

#include "harness/cases/case.h"

/* An empty list takes everything; otherwise any one of its items must match. */
typedef struct {
    TextList name_patterns, tags;
} Selection;

bool selection_takes(const Selection *selection, const Case *c);

/* The shard of a case, from 1. It depends only on the case's name and its file's, so adding cases moves no others. */
int64_t selection_shard_of(const Case *c, int64_t shards);
