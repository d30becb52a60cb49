/* process_table.h: what the system's table of processes says of ours. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

int64_t process_table_resident_bytes(pid_t group);

/* Kills and reaps the children of this process, and then those that it inherits from them. */
void process_table_kill_children(void);
