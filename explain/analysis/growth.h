/* growth.h: whether a holder of the heap still grows, and whether it has an end. */
#pragma once

#include "explain/analysis/holders.h"

typedef enum {
    TREND_UNCLEAR,
    TREND_SETTLED, /* next to nothing in it is from the last quarter of the run */
    TREND_STEADY,  /* it has gained in most phases, up to the end */
} Trend;

typedef struct {
    Holder holder;
    Trend trend;
    uint64_t retained;
    const char *sharer;      /* set if most of it is held another way too */
    bool on_stack;           /* only a running method holds it */
    bool by_jni;             /* JNI global references hold it */
    bool growing;            /* the error arose while the JDK enlarged it */
    uint64_t members;        /* how many structures alike it stands for, such as one in each thread */
    uint64_t filled, length; /* if it is an array of objects that is still being filled */
} HeapHolder;

/* `failed` is the thread that met the error, and `frames` are its own; it may be NULL. */
HeapHolder growth_examine(Pool *pool, const Ownership *ownership, const Holder *holder, const HeapThread *failed,
                          TextList frames);
