#include "harness/support/process_table.h"

#include "harness/support/disk.h"

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef LIST(pid_t) Pids;

static Pids list_all(Pool *pool) {
    Pids pids = {0};
    DIR *table = opendir("/proc");
    if (!table) return pids;
    for (struct dirent *entry; (entry = readdir(table));)
        if (atoi(entry->d_name) > 0) *LIST_ADD(pool, pids) = atoi(entry->d_name);
    closedir(table);
    return pids;
}

/* A number in /proc/PID/status, or 0 if the process has gone. */
static int64_t status_field(Pool *pool, pid_t pid, const char *field) {
    Bytes status = disk_read(pool, pool_format(pool, "/proc/%d/status", pid), SIZE_MAX);
    const char *found = status.data ? strstr(status.data, field) : NULL;
    return found ? atoll(found + strlen(field)) : 0;
}

int64_t process_table_resident_bytes(pid_t group) {
    Pool pool = {0};
    Pids pids = list_all(&pool);
    int64_t kibibytes = 0;
    FOR_EACH (pid, pids)
        if (getpgid(*pid) == group) kibibytes += status_field(&pool, *pid, "\nVmRSS:");
    pool_free(&pool);
    return kibibytes * 1024;
}

void process_table_kill_children(void) {
    for (bool killed = true; killed && waitpid(-1, NULL, WNOHANG) >= 0;) {
        Pool pool = {0};
        Pids pids = list_all(&pool);
        killed = false;
        FOR_EACH (pid, pids) {
            if (status_field(&pool, *pid, "\nPPid:") != getpid() || kill(*pid, SIGKILL) != 0) continue;
            waitpid(*pid, NULL, 0);
            killed = true;
        }
        pool_free(&pool);
    }
}
