/* widening.h: the primitive conversions that reflection allows (JLS 5.1.2). Both throw IllegalArgumentException. */
#pragma once

#include "vm/core/thread.h"

MUST_CHECK bool widening_convert(Thread *t, Value *value, char from, char to);
MUST_CHECK bool widening_unbox(Thread *t, const Object *box, char to, Value *value);
