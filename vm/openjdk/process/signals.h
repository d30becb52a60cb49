/* signals.h: passes the process's signals to Java's handlers. */
#pragma once

#include "vm/core/thread.h"

/* Starts the Signal Dispatcher thread, after the first phase of initialisation. */
MUST_CHECK bool signals_start(Thread *t);

/* What that thread does on SIGQUIT, which Java cannot handle. Until this is called the signal does nothing. */
void signals_on_quit(void (*action)(Thread *t));
/* Whether one has come that no handler has yet been given. */
bool signals_are_pending(void);
