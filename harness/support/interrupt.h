/* interrupt.h: Ctrl-C, SIGTERM and SIGHUP ask a run to wind up, so that it can still write its reports. */
#pragma once

/* Starts catching the signals. At exit, the process then dies of the one that came, as its parent expects.
 * Call it before anything else registers with atexit. */
void interrupt_catch(void);

/* The signal that came, or 0. */
int interrupt_signal(void);

/* A descriptor that is readable once a signal has come; -1 if they are not being caught. */
int interrupt_descriptor(void);
