/* native.h: compiles the C source of a case's JNI library with the system's `cc`. */
#pragma once

#include "harness/compile/build.h"
#include "harness/support/digest.h"

#define NATIVE_INLINE_NAME "case.c"

/* Adds what the library depends on beside its source: the headers next to it. */
void native_add_inputs(Pool *pool, const Source *source, Digest *digest);

/* Does nothing for a build with no C. A mistake in the source marks the build as flawed, and leaves the status OK. */
Status native_compile(Pool *pool, Build *build);
