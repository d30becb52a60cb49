/* intrinsics.h: methods that the VM runs in C, with no frame. */
#pragma once

#include "vm/core/thread.h"

/* Takes the arguments, the receiver first and not null. It must not GC, throw or block: where the method would do one
 * of those, it changes nothing and returns false, and the method itself is called. */
typedef bool (*IntrinsicFunction)(const Value *arguments, Value *result);

typedef struct {
    const char *name, *descriptor;
    IntrinsicFunction function;
} Intrinsic;

/* Gives the intrinsic of a method, or NULL. Boot sets it. */
extern IntrinsicFunction (*intrinsic_of)(const Method *method);

/* Instructions name intrinsics by number. 0 is none. */
enum { MAX_INTRINSICS = 1024 };
SHARED IntrinsicFunction intrinsic_functions[MAX_INTRINSICS];
uint16_t intrinsic_number(const Method *method);
