/* extensions.h: the functions and events of spillway_jvmti.h. */
#pragma once

#include "vm/jvmti/env.h"

bool extensions_have_event(jint index);
void extensions_dispose(Env *env);
