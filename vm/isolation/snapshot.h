/* snapshot.h: fork as a snapshot of the VM. The parent waits while the child lives, so the two can share their open
 * files, and the parent need only put the offsets back. */
#pragma once

#include "vm/base/base.h"

typedef enum {
    SNAPSHOT_IN_CHILD,
    SNAPSHOT_CHILD_ENDED,
    SNAPSHOT_ENTANGLED, /* the child could disturb its parent, or would miss an OS thread */
    SNAPSHOT_REFUSED,
} SnapshotResult;

/* The descriptors and OS threads of this moment are not the program's, and never stand in the way. */
void snapshot_note_surroundings(void);
/* The program shares something with its forks that no descriptor shows, and does so from now on. */
void snapshot_entangle(void);
/* SIGALRM kills the child after so many seconds, unless that is 0. */
SnapshotResult snapshot_fork(unsigned seconds, int *wait_status);
