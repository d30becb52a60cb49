/* class_hook.h: the ClassFileLoadHook event, by which agents rewrite classes as they load. */
#pragma once

#include "vm/core/thread.h"

void class_hook_post(Thread *t, Loader *loader, const Symbol *name, Handle protection_domain, Bytes *bytes);
