/* lifeline.c: a lifeline is a pipe that nobody else has. When one end closes, the kernel signals the owner of the
 * other, and both the owner and the signal can be chosen. */
#include "harness/support/lifeline.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

Lifeline lifeline_tie(pid_t target) {
    Lifeline lifeline;
    if (pipe2(lifeline.ends, O_CLOEXEC) != 0) return (Lifeline){{-1, -1}};
    for (int i = 0; i < 2; i++) { /* at exit, either may close first */
        fcntl(lifeline.ends[i], F_SETOWN, target);
        fcntl(lifeline.ends[i], F_SETSIG, SIGKILL);
        fcntl(lifeline.ends[i], F_SETFL, O_ASYNC);
    }
    return lifeline;
}

void lifeline_cut(Lifeline lifeline) {
    if (lifeline.ends[0] < 0) return;
    close(lifeline.ends[0]);
    close(lifeline.ends[1]);
}
