/* sampler.h: the regions' use over time, and collections, for the report's plot. It allocates nothing in the JVM once
 * started, and records less and less as a run goes on. */
#pragma once

#include <jni.h>

void sampler_start(JNIEnv *jni);
void sampler_stop(void);
/* Takes a sample now, on a busy thread. Pass NULL for `jni` where no Java code may run. */
void sampler_sample(JNIEnv *jni);
/* Collections so far. They are counted whether or not the sampler runs. */
long sampler_collections(void);
void sampler_collection_started(void);
void sampler_collection_finished(void);
