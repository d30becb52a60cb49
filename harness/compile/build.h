/* build.h: the programs of a run, compiled once each and kept in the user's cache.
 * A build is named by a digest of all that it depends on, so cases and VMs that can share one do. */
#pragma once

#include "harness/cases/case.h"
#include "harness/jvm/vm.h"
#include "reports/results.h"

#define BUILD_CLASSES "classes"
#define BUILD_MANIFEST "manifest"

/* The JDK that compiles for some Java version. */
typedef struct {
    const char *home;
    const char *release; /* empty for the JDK's own */
    const char *name;    /* a digest of the above, and of the files that do the compiling */
} Toolchain;

typedef struct {
    const Case *owner; /* the first case to ask for it, where mistakes are reported */
    const Toolchain *toolchain;
    const char *key;
    const char *folder;         /* holds BUILD_CLASSES, and libcase.so if there is native code */
    LIST(SourceReport) sources; /* in the order of the program's */
    TextList mains;             /* the classes that have a main method */
    bool flawed;                /* a mistake in its sources has been reported */
} Build;

typedef LIST(Build *) Builds;

typedef struct {
    Pool *pool;
    Builds builds;
    Table by_key, toolchains, classpath_stamps;
} BuildSet;

/* Gives the build that a case needs on a VM, still to be made; NULL if it has no sources. */
Status build_request(BuildSet *set, const Case *c, const Vm *vm, const Build **build);

/* Compiles what the cache lacks, with one compiler process for each toolchain. */
Status build_all(BuildSet *set, size_t threads);

/* The class to run; NULL after reporting that the case must name one. */
const char *build_main_class(const Build *build, const Case *c);

/* Reports a compiler's message at a place in one of the sources. Tabs part its lines. A line of 0 is no line. */
void build_report_mistake(Build *build, size_t source, Span place, const char *message);
