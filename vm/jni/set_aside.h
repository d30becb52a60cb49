/* set_aside.h: runs VM code, which expects no exception to be pending, for a caller that may have one. */
#pragma once

#include "vm/core/thread.h"

typedef struct {
    Thread *thread;
    Object **exception; /* a slot in strong_roots, or NULL */
    bool announced;
} SetAside;

static inline SetAside set_aside_begin(Thread *t) {
    SetAside aside = {t, NULL, t->exception_announced};
    if (unlikely(t->exception)) aside.exception = roots_add(&strong_roots, t->exception);
    t->exception = NULL;
    t->exception_announced = false;
    return aside;
}

static inline void set_aside_end(SetAside *aside) {
    if (likely(!aside->exception)) return;
    if (!aside->thread->exception) {
        aside->thread->exception = *aside->exception;
        aside->thread->exception_announced = aside->announced;
    }
    roots_remove(&strong_roots, aside->exception);
}

/* The exception is pending again at the end of the scope, unless another one is by then. */
#define SET_EXCEPTION_ASIDE(t) ON_SCOPE_EXIT(set_aside_end) SetAside set_aside = set_aside_begin(t)
