/* usage.h: how full a region is. A stock JVM tells this for the heap and direct memory only, and only by running
 * Java methods, which allocate nothing but need some stack. */
#pragma once

#include <jni.h>
#include <stdbool.h>

#include "faults/region.h"

typedef struct {
    jlong used;
    jlong limit; /* -1 if there is none */
} Usage;

void usage_prepare(JNIEnv *jni);
/* False if the JVM has no such region or cannot measure it. With Spillway's extensions `jni` may be NULL. */
bool usage_measure(JNIEnv *jni, Region region, Usage *usage);
