/* preload.h: loads into the root the JDK's classes that the survey needed, so that not every trial has to. Loading a
 * boot class runs no Java code, so the workload's requests stay as they were, except those for metaspace. */
#pragma once

#include <jvmti.h>
#include <stdbool.h>

/* In the survey. */
void preload_note_class(jclass class);
/* In the root. True if it has loaded any: they take up some heap, so the survey has to be made again. */
bool preload_classes(void);
