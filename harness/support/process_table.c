#include "harness/support/process_table.h"

#include "harness/support/disk.h"
#include "harness/support/lifeline.h"
#include "harness/support/units.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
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

static bool has_children(void) {
    siginfo_t info;
    return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static Pids list_children(Pool *pool) {
    Pids all = has_children() ? list_all(pool) : (Pids){0}, children = {0};
    FOR_EACH (pid, all)
        if (status_field(pool, *pid, "\nPPid:") == getpid()) *LIST_ADD(pool, children) = *pid;
    return children;
}

/* A shell may have given us children before it became this program, such as the `tee` of `> >(tee log)`. */
static Pool lasting;
static Pids inherited;

static bool is_ours(pid_t child) {
    FOR_EACH (pid, inherited)
        if (*pid == child) return false;
    return getpgid(child) != getpgrp();
}

/* Killing one child makes us the parent of its own. */
static void kill_orphans(void) {
    for (bool killed = true; killed;) {
        Pids children = list_children(&lasting);
        killed = false;
        FOR_EACH (child, children)
            if (is_ours(*child) && kill(*child, SIGKILL) == 0) killed |= waitpid(*child, NULL, 0) > 0;
    }
}

static bool descends_from_us(Pool *pool, pid_t pid) {
    for (pid_t parent; (parent = status_field(pool, pid, "\nPPid:")); pid = parent)
        if (parent == getpid()) return is_ours(pid);
    return false;
}

typedef struct {
    pid_t id;
    bool ours;
    Lifeline lifeline;
} Group;

/* Strangers' groups are remembered too, so that each is traced once. */
static LIST(Group) groups;

static void forget_ended_groups(void) {
    for (size_t i = groups.count; i-- > 0;) {
        if (kill(-groups.items[i].id, 0) == 0 || errno != ESRCH) continue;
        if (groups.items[i].ours) lifeline_cut(groups.items[i].lifeline);
        groups.items[i] = groups.items[--groups.count];
    }
}

static bool is_known_group(pid_t id) {
    FOR_EACH (group, groups)
        if (group->id == id) return true;
    return false;
}

/* A group is ours if one of our descendants founded it, and so gave it its id. Joining a group is not enough. */
static void tie_new_groups(void) {
    static Pool kept;
    Pool pool = {0};
    Pids pids = list_all(&pool);
    FOR_EACH (pid, pids) {
        pid_t id = getpgid(*pid);
        if (id <= 1 || is_known_group(id)) continue;
        Group group = {.id = id, .ours = descends_from_us(&pool, id)};
        if (group.ours) group.lifeline = lifeline_tie(-id);
        *LIST_ADD(&kept, groups) = group;
    }
    pool_free(&pool);
}

void process_table_tie_escapees(void) {
    static const double interval_seconds = 0.25;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static double due;
    if (pthread_mutex_trylock(&lock) != 0) return;
    double now = units_now();
    if (due && now >= due) {
        forget_ended_groups();
        tie_new_groups();
    }
    if (now >= due) due = now + interval_seconds;
    pthread_mutex_unlock(&lock);
}

void process_table_adopt_orphans(void) {
    signal(SIGCHLD, SIG_DFL); /* if it was left ignored, no exit status could be read */
    inherited = list_children(&lasting);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    atexit(kill_orphans);
}
