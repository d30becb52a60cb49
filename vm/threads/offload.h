/* offload.h: runs a C call that can only block on an OS thread of its own, while its Java thread waits. The call must
 * not touch the VM. */
#pragma once

#include "vm/core/thread.h"

typedef intptr_t (*OffloadFunction)(intptr_t, intptr_t, intptr_t, intptr_t, intptr_t, intptr_t, intptr_t);
typedef struct {
    intptr_t words[7];
} OffloadArguments;

/* Takes a function of up to seven integer or pointer arguments, and passes on its result and errno. */
intptr_t offload_call(Thread *t, void *function, OffloadArguments arguments);
#define OFFLOAD(t, function, ...) offload_call(t, function, (OffloadArguments){{__VA_ARGS__}})
