/* class_verify.h: verifies a class's bytecode, if the options and its origin call for that (JVMS 4.10). */
#pragma once

#include "vm/core/thread.h"

MUST_CHECK bool class_verify(Thread *t, Class *klass);

/* Checks class files too old for stack maps. Boot sets it, since the JDK supplies that verifier. */
extern bool (*class_verify_by_inference)(Thread *t, Class *klass);
