/* classes.h: what agents may ask about a class. */
#pragma once

#include "vm/jvmti/env.h"

/* The Signature among these attributes of the class, for the agent to free; NULL if there is none. */
char *classes_generic_signature(const Class *klass, uint32_t attributes);
