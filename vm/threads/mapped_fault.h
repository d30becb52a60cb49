/* mapped_fault.h: turns a touch of a mapped file's missing page, which is a bus error, into InternalError. A blank page
 * stands in so that the access can finish; at the thread's next call or loop turn the file's page goes back, and the
 * error is thrown. HotSpot too throws it a little late. */
#pragma once

#include "vm/core/thread.h"

/* For the signal handler. False if the access cannot be made to finish. */
bool mapped_fault_absorb(Thread *t, void *address);
/* False with InternalError pending if there was such an access. */
MUST_CHECK bool mapped_fault_settle(Thread *t);
