/* field_watches.h: events for the bytecodes that read or write a watched field. */
#pragma once

#include "vm/jvmti/env.h"

void field_watches_on_probe(Thread *t);
void field_watches_forget_class(Env *env, const Class *klass);
