/* argument_sources.h: gathers the VM's options from the environment, the invocation and options files. */
#pragma once

#include "vm/base/vec.h"

#include <jni.h>

typedef VEC(char *) Words;

/* In the order in which they take effect. The caller frees each. False after printing why. */
MUST_CHECK bool argument_sources_gather(const JavaVMInitArgs *invocation, Words *words);
