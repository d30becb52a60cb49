/* loaders.h: class loaders and what they defined. Only Spillway's dumps say how much metaspace a loader takes;
 * those of others are ranked by their number of classes. */
#pragma once

#include "explain/analysis/holders.h"

/* The loaders of one class. */
typedef struct {
    const char *name;
    uint64_t live, dead; /* loaders; a dead one waits for a collection */
    uint64_t classes;    /* of the live ones */
    uint64_t bytes;      /* of metadata; 0 if unknown */
    uint64_t heap_bytes; /* that they retain */
    const char *path;    /* what keeps most of them alive; NULL for the JVM's own */
} LoaderKind;

typedef struct {
    uint64_t classes, ballast_bytes;
    LIST(LoaderKind) kinds; /* the largest first */
    ShareList repeated;     /* classes defined over and over, under one name or numbered ones; `count` is how often */
} LoaderSurvey;

LoaderSurvey loaders_survey(Pool *pool, const Ownership *ownership);
