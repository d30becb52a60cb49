/* merge.h: joins the result folders of shards, or of runs on different VMs, into the results of one run. */
#pragma once

#include "reports/outdir.h"
#include "reports/results.h"

typedef struct {
    const char *folder;
    Results results;
} MergePart;

/* Every reason why the parts are not one whole run: a shard missing, repeated or from another run. */
TextList merge_check(Pool *pool, const MergePart *parts, size_t count);

/* Copies the parts' files to `out` and fills zeroed `merged`, which borrows from the parts.
 * A failure has printed its cause on stderr. */
bool merge_join(Results *merged, OutDir *out, MergePart *parts, size_t count);
