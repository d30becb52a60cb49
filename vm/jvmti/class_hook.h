/* class_hook.h: the ClassFileLoadHook event, by which agents rewrite class files. */
#pragma once

#include "vm/core/hooks.h"

/* For listeners.class_bytes. */
void class_hook_post(Thread *t, Loader *loader, const Symbol *name, Handle protection_domain, Bytes bytes,
                     Rewriting *rewriting);
/* For a class that is being redefined. A retransformation is shown only to the agents that can retransform. */
void class_hook_post_again(Thread *t, const Class *klass, bool retransforms, Bytes bytes, Rewriting *rewriting);
