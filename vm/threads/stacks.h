/* stacks.h: one mapping holds both stacks of a thread. They grow apart from its middle, so a shallow thread touches
 * only neighbouring pages:
 *
 *     | guard | <- C stack | Java stack -> | reserve |
 */
#pragma once

#include "vm/core/thread.h"

enum { STACKS_GUARD_BYTES = 128 * KIB };

/* Sets the thread's four stack bounds. False if the system has no room. */
MUST_CHECK bool stacks_map(Thread *t, size_t java_bytes);
void stacks_release(const Thread *t);
