#include "vm/threads/snapshot.h"

#include "vm/base/map.h"
#include "vm/base/vec.h"
#include "vm/threads/poller.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    int descriptor;
    off_t offset; /* -1 if it has none */
} OpenFile;

typedef VEC(OpenFile) OpenFiles;

static Map surroundings; /* by descriptor + 1 */
static nlink_t own_os_threads;

static nlink_t count_os_threads(void) {
    struct stat tasks;
    return stat("/proc/self/task", &tasks) == 0 ? tasks.st_nlink - 2 : 1;
}

static bool list_open_files(OpenFiles *files) {
    DIR *folder = opendir("/proc/self/fd");
    if (!folder) return false;
    files->count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        int descriptor = (int)strtol(entry->d_name, NULL, 10);
        if (entry->d_name[0] != '.' && descriptor != dirfd(folder) && !poller_owns(descriptor))
            VEC_PUSH(*files, (OpenFile){descriptor, -1});
    }
    closedir(folder);
    return true;
}

void snapshot_note_surroundings(void) {
    OpenFiles files = {0};
    list_open_files(&files);
    FOR_EACH (file, files) map_put(&surroundings, file->descriptor + 1, &surroundings);
    VEC_FREE(files);
    own_os_threads = count_os_threads();
}

/* False unless putting its offset back undoes all that a child can do with it. */
static bool note_offset(OpenFile *file) {
    bool is_read = (fcntl(file->descriptor, F_GETFL) & O_ACCMODE) != O_WRONLY;
    if (is_read) file->offset = lseek(file->descriptor, 0, SEEK_CUR);
    if (map_get(&surroundings, file->descriptor + 1)) return true;
    return (fcntl(file->descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY && file->offset >= 0;
}

static void begin_child(unsigned seconds) {
    own_os_threads = 1;
    poller_renew();
    signal(SIGALRM, SIG_DFL);
    alarm(seconds);
}

SnapshotResult snapshot_fork(unsigned seconds, int *wait_status) {
    static OpenFiles files;
    if (!list_open_files(&files)) return SNAPSHOT_REFUSED;
    if (count_os_threads() > own_os_threads) return SNAPSHOT_ENTANGLED;
    FOR_EACH (file, files)
        if (!note_offset(file)) return SNAPSHOT_ENTANGLED;
    pid_t child = fork();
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
