/* native_lookup.h: finds the C function of a native method by its JNI name. */
#pragma once

#include "vm/core/thread.h"

/* A library that the VM loaded itself: libjava, or an agent. */
void native_lookup_add_library(void *handle);
/* NULL with UnsatisfiedLinkError pending. May GC. */
void *native_lookup(Thread *t, Method *method);
