/* site.h: what the current thread's stack says about the request that it is making. Nothing here runs Java or uses the
 * Java heap, so looking does not change the run. */
#pragma once

#include <jansson.h>
#include <jvmti.h>
#include <stdbool.h>
#include <stdint.h>

#include "faults/region.h"

typedef struct {
    uint64_t site;       /* names the innermost frame and the innermost of the program's, alike in every process */
    uint64_t context;    /* the same for the frames that led there */
    bool in_program;     /* one of the frames is the program's */
    bool by_program;     /* the innermost is */
    bool in_jdk;         /* the JDK is initialising a class, linking, or ending a thread */
    bool in_mockito;     /* Mockito is at work, and has not called the program back */
    bool in_reserve;     /* under a @ReservedStackAccess method */
    bool in_initialiser; /* of any class */
    bool wanted;         /* by `include` and `exclude` */
} Site;

/* Looks at the innermost `depth` frames. */
Site site_here(JNIEnv *jni, Region region, jint depth);

/* Whether the current request is the JVM's own first-time work, which a program can neither see nor count: memory or
 * frames for linking or for initialising the JDK, or a class that the JDK's own code needs. */
bool site_is_housekeeping(JNIEnv *jni, Region region);

/* The thread and its frames out to `entry`, a method's name. */
json_t *site_describe_frames(JNIEnv *jni, const char *entry);
/* The same, with the innermost instruction that has a place in a class file. */
json_t *site_describe(JNIEnv *jni, const char *entry);
