/* process_table.h: what the system's table of processes says of ours. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

int64_t process_table_resident_bytes(pid_t group);

/* From now on, a descendant that loses its parent becomes our child, and is killed when we exit. Call it once. */
void process_table_adopt_orphans(void);

/* Ties a lifeline to each process group that a descendant has founded, as `setsid` and `timeout` do. Call it often: it
 * looks four times a second, and not before the first quarter is over. */
void process_table_tie_escapees(void);
