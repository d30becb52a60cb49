#include "vm/tools/live/temporary.h"

#include "vm/base/vec.h"
#include "vm/openjdk/shutdown.h"

#include <unistd.h>

static VEC(char *) paths;
static pid_t owner;

static void remove_all(void) {
    while (getpid() == owner && paths.count) unlink(VEC_POP(paths));
}

void temporary_remove_at_exit(const char *path) {
    VEC_PUSH(paths, checked_strdup(path));
    if (owner) return;
    owner = getpid();
    shutdown_at_exit(remove_all);
    atexit(remove_all);        /* native code may end the process */
    at_quick_exit(remove_all); /* and so may -XX:+ExitOnOutOfMemoryError */
}
