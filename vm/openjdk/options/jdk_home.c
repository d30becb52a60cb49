#include "vm/openjdk/options/jdk_home.h"

#include "vm/base/base.h"

#include <dlfcn.h>
#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_jdk_17(const char *home) {
    AUTO_FREE char *path = checked_format("%s/release", home);
    FILE *release = fopen(path, "re");
    if (!release) {
        fatal_if_out_of_memory(path, 0);
        return false;
    }
    bool found = false;
    for (char line[128]; !found && fgets(line, sizeof line, release);)
        found = strncmp(line, "JAVA_VERSION=\"17", 16) == 0 && strchr(".\"-", line[16]);
    fclose(release);
    return found;
}

static char *resolve(const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? checked_strdup(resolved) : NULL;
}

static char *launcher_home(void) {
    Dl_info library;
    void *launcher = dlsym(RTLD_DEFAULT, "JLI_Launch");
    char *path = launcher && dladdr(launcher, &library) ? resolve(library.dli_fname) : NULL;
    return path ? dirname(dirname(path)) : NULL;
}

static char *installed_home(void) {
    const char *chosen = getenv("JAVA_HOME");
    if (chosen && is_jdk_17(chosen)) return resolve(chosen);
    glob_t homes;
    char *found = NULL;
    if (glob("/usr/lib/jvm/*", 0, NULL, &homes) != 0) return NULL;
    for (size_t i = 0; !found && i < homes.gl_pathc; i++)
        if (is_jdk_17(homes.gl_pathv[i])) found = resolve(homes.gl_pathv[i]);
    globfree(&homes);
    return found;
}

char *jdk_home_find(void) {
    char *home = launcher_home();
    if (!home) home = installed_home();
    if (home && is_jdk_17(home)) return home;
    fprintf(
        stderr,
        "Spillway's VM runs the class library of OpenJDK 17, %s%s. Install one (Debian: openjdk-17-jdk-headless).\n",
        home ? "and not that of " : "and found none", home ? home : "");
    free(home);
    return NULL;
}
