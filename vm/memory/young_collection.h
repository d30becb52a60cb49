/* young_collection.h: copies what lives in eden and "from" into "to" or old, breadth first. */
#pragma once

#include "vm/base/base.h"

enum { AGE_COUNT = 16 };

typedef struct {
    size_t bytes_by_age[AGE_COUNT]; /* of what is now in the survivor space */
    size_t promoted_bytes;
    /* Some object fitted nowhere and stayed where it was. A full collection must follow at once. */
    bool promotion_failed;
} YoungOutcome;

/* "to" must be empty. Objects of `tenuring_threshold` and above are promoted. */
YoungOutcome young_collection_run(uint32_t tenuring_threshold);
