#include "vm/isolation/snapshot.h"

#include "vm/base/map.h"
#include "vm/base/vec.h"
#include "vm/threads/poller.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DESCRIPTOR_BLOCK = 64 };

typedef struct {
    int descriptor;
    off_t offset; /* -1 if it has none */
} OpenFile;

typedef VEC(OpenFile) OpenFiles;

static Map surroundings; /* by descriptor + 1 */
static nlink_t own_os_threads;
static bool entangled;

void snapshot_entangle(void) { entangled = true; }

static nlink_t count_os_threads(void) {
    struct stat tasks;
    return stat("/proc/self/task", &tasks) == 0 ? tasks.st_nlink - 2 : 1;
}

/* Asking poll is far cheaper than listing them in /proc. The system gives out the lowest free number, so the search
 * ends at a whole block of closed ones. */
static void list_open_files(OpenFiles *files) {
    files->count = 0;
    for (int first = 0, found = 1; found; first += DESCRIPTOR_BLOCK) {
        struct pollfd block[DESCRIPTOR_BLOCK];
        for (int i = 0; i < DESCRIPTOR_BLOCK; i++) block[i] = (struct pollfd){.fd = first + i};
        poll(block, DESCRIPTOR_BLOCK, 0);
        found = 0;
        for (int i = 0; i < DESCRIPTOR_BLOCK; i++) {
            if (block[i].revents & POLLNVAL) continue;
            found++;
            if (!poller_owns(first + i)) VEC_PUSH(*files, (OpenFile){first + i, -1});
        }
    }
}

void snapshot_note_surroundings(void) {
    OpenFiles files = {0};
    list_open_files(&files);
    FOR_EACH (file, files) map_put(&surroundings, file->descriptor + 1, &surroundings);
    VEC_FREE(files);
    own_os_threads = count_os_threads();
    fatal_out_of_memory_kills = true;
}

/* False unless putting its offset back undoes all that a child can do with it. */
static bool note_offset(OpenFile *file) {
    int mode = fcntl(file->descriptor, F_GETFL) & O_ACCMODE;
    if (mode != O_WRONLY) file->offset = lseek(file->descriptor, 0, SEEK_CUR);
    if (map_get(&surroundings, file->descriptor + 1)) return true;
    return mode == O_RDONLY && file->offset >= 0;
}

static void begin_child(unsigned seconds) {
    own_os_threads = 1;
    poller_renew();
    signal(SIGALRM, SIG_DFL);
    alarm(seconds);
}

SnapshotResult snapshot_fork(unsigned seconds, int *wait_status) {
    static OpenFiles files;
    list_open_files(&files);
    if (entangled || count_os_threads() > own_os_threads) return SNAPSHOT_ENTANGLED;
    FOR_EACH (file, files)
        if (!note_offset(file)) return SNAPSHOT_ENTANGLED;
    pid_t child = _Fork(); /* no other OS thread holds a lock of libc's, so its fork handlers would only dirty pages */
    if (child < 0) return SNAPSHOT_REFUSED;
    if (child == 0) {
        begin_child(seconds);
        return SNAPSHOT_IN_CHILD;
    }
    while (waitpid(child, wait_status, 0) < 0)
        if (errno != EINTR) return SNAPSHOT_REFUSED;
    FOR_EACH (file, files)
        if (file->offset >= 0) lseek(file->descriptor, file->offset, SEEK_SET);
    return SNAPSHOT_CHILD_ENDED;
}
