/* class_natives.h: what java.lang.Class says of a class. */
#pragma once

#include "vm/core/thread.h"

/* Class.getName, which the mirror then keeps. */
Object *class_natives_name(Thread *t, Class *klass);
bool class_natives_is_record(const Class *klass);
