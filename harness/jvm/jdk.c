#include "harness/jvm/jdk.h"

#include "harness/support/disk.h"
#include "harness/support/place.h"
#include "harness/support/status.h"
#include "harness/support/str.h"
#include "harness/support/units.h"

#include <stdlib.h>
#include <string.h>

static void add_home(Pool *pool, TextList *homes, const char *folder) {
    const char *home = disk_resolve(pool, folder);
    if (home && !str_listed(*homes, home) && disk_is_executable(disk_join(pool, home, "bin/java")))
        str_add(pool, homes, home);
}

TextList jdk_find_all(Pool *pool) {
    TextList homes = {0}, on_path = disk_find_on_path(pool, "java"), usual = {0};
    if (getenv("JAVA_HOME")) add_home(pool, &homes, getenv("JAVA_HOME"));
    FOR_EACH (java, on_path) {
        const char *launcher = disk_resolve(pool, *java);
        if (launcher) add_home(pool, &homes, disk_folder_of(pool, disk_folder_of(pool, launcher)));
    }
    disk_list(pool, "/usr/lib/jvm", &usual);
    FOR_EACH (folder, usual) add_home(pool, &homes, *folder);
    return homes;
}

/* `spillway java` cannot spare the time to run each candidate, and it is the files that the built-in VM needs. */
static bool suits_builtin(Pool *pool, const char *home) {
    static const char key[] = "JAVA_VERSION=\"";
    Bytes release = disk_read(pool, disk_join(pool, home, "release"), MIB);
    const char *version = release.data ? strstr(release.data, key) : NULL;
    return version && atoi(version + strlen(key)) == JDK_BUILTIN_VERSION &&
           disk_exists(disk_join(pool, home, "lib/modules"));
}

const char *jdk_find_builtin(Pool *pool) {
    TextList homes = jdk_find_all(pool);
    const char *runtime = NULL;
    FOR_EACH (home, homes) {
        if (!suits_builtin(pool, *home)) continue;
        if (disk_exists(disk_join(pool, *home, "bin/javac"))) return *home;
        if (!runtime) runtime = *home;
    }
    if (!runtime)
        status_report(STATUS_BROKEN, "there is no JDK 17 in JAVA_HOME, on PATH or in /usr/lib/jvm\n"
                                     "help: install one (Debian: openjdk-17-jdk-headless), or set JAVA_HOME");
    return runtime;
}

TextList jdk_builtin_command(Pool *pool) {
    TextList command = {0};
    const char *home = jdk_find_builtin(pool), *library = place_library(pool, "libjvm.so");
    if (!home || !library) return command;
    str_add(pool, &command, disk_join(pool, home, "bin/java"));
    STR_ADDF(pool, &command, "-XXaltjvm=%s", disk_folder_of(pool, library));
    return command;
}
