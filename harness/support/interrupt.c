#include "harness/support/interrupt.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>

static atomic_int caught;
static int descriptor = -1;

static void on_signal(int number) {
    int cause = errno;
    caught = number;
    eventfd_write(descriptor, 1);
    errno = cause;
}

static void die_of_signal(void) {
    if (!caught) return;
    fflush(NULL);
    signal(caught, SIG_DFL);
    raise(caught);
}

void interrupt_catch(void) {
    descriptor = eventfd(0, EFD_CLOEXEC);
    atexit(die_of_signal);
    struct sigaction wind_up = {.sa_handler = on_signal}, hangup;
    sigaction(SIGINT, &wind_up, NULL);
    sigaction(SIGTERM, &wind_up, NULL);
    sigaction(SIGHUP, NULL, &hangup);
    if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &wind_up, NULL); /* nohup */
    signal(SIGPIPE, SIG_IGN);                                            /* a closed console must not end the run */
}

int interrupt_signal(void) { return caught; }

int interrupt_descriptor(void) { return descriptor; }
