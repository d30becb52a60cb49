/* debugger_stop.h: stops an attached debugger at the current bytecode, as if it had stepped there.
 *
 * The JDK's debugger agent reports only what a debugger has asked for. So the VM offers it a transport of its own
 * (transport=jvm), which wraps dt_socket and asks, in the debugger's name, to suspend on waits for a Module. A stop
 * is such a wait that never happens, and its report is rewritten on the way out as the end of a step. (jdb cannot take
 * a breakpoint that it did not set.) */
#pragma once

#include "vm/core/thread.h"

/* Returns once the debugger resumes the thread. False, at once, if none is attached through this transport. */
bool debugger_stop(Thread *t);
