/* jdk.h: the JDKs that are installed. */
#pragma once

#include "reports/pool.h"

enum { JDK_BUILTIN_VERSION = 17 };

/* Their folders, each once: JAVA_HOME, then those on PATH, then those where the distribution puts them. */
TextList jdk_find_all(Pool *pool);

/* The JDK 17 whose class library the built-in VM runs; NULL after saying what to install. */
const char *jdk_find_builtin(Pool *pool);

/* The command that runs the built-in VM with `java`'s arguments; empty after saying what is missing. */
TextList jdk_builtin_command(Pool *pool);
