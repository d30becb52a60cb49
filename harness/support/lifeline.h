/* lifeline.h: has the kernel kill other processes when this one ends, even if it ends by SIGKILL. */
#pragma once

#include <sys/types.h>

typedef struct {
    int ends[2];
} Lifeline;

/* `target` is a process, or a negated process group, as for `kill`. With no descriptor to spare, nothing is tied. */
Lifeline lifeline_tie(pid_t target);

/* Kills the target, if it still lives. A later process with the same id is safe. */
void lifeline_cut(Lifeline lifeline);
