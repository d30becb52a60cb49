/* link_site.h: resolves what an instruction names, the first time that it runs. */
#pragma once

#include "vm/core/thread.h"

/* For the R_UNLINKED instruction at which t->frame stands: sets its operands, and returns the handler that runs it
 * this time, or NULL with an exception pending. It stays unlinked while a class that it needs is being initialised. */
Handler link_site(Thread *t);
