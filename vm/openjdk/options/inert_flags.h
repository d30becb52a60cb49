/* inert_flags.h: HotSpot 17's -XX flags for parts that this VM lacks, such as the compilers and the other collectors.
 * They are accepted, so that existing command lines work, and do nothing. */
#pragma once

#include "vm/base/base.h"

typedef enum { INERT_SWITCH = '+', INERT_NUMBER = '#', INERT_TEXT = '=' } InertKind;

typedef struct {
    InertKind kind;
    const char *locked_as; /* "diagnostic" or "experimental" if it needs an unlocking that was not given, else NULL */
} InertFlag;

MUST_CHECK bool inert_flag_find(const char *name, size_t length, InertFlag *flag);
