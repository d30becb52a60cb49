/* javac.h: compiles Java and jasm sources, by running harness/java/spillway/harness/Batch.java. */
#pragma once

#include "harness/compile/build.h"

/* The VM's own JDK if it has a compiler and is not a 17; else JDK 17. NULL after saying what is missing. */
Toolchain *javac_choose_toolchain(Pool *pool, const Vm *vm);

/* Compiles into each build's folder. Mistakes in a source mark its build as flawed, and leave the status OK. */
Status javac_compile(Pool *pool, Builds builds, size_t threads);
