/* replay_point.h: the part of `spillway replay` that is for one point of a sweep. */
#pragma once

#include "harness/run/attempt.h"

/* Takes the number of the request off a token, and gives the token of its case. *request is 0 if it has none. */
const char *replay_point_split_token(Pool *pool, const char *token, int64_t *request);

/* Replaces the attempt, which replayed the point on the built-in VM, with one to confirm it on `vm`. */
Status replay_point_confirm(Pool *pool, const Case *c, Vm *vm, const RunOptions *options, Attempt *attempt);

/* Writes a new case file, which fails for as long as the attempt's finding stands. */
Status replay_point_save(Pool *pool, const Job *job, const Attempt *attempt, const char *path);
