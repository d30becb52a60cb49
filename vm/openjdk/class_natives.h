/* class_natives.h: what java.lang.Class says of a class. */
#pragma once

#include "vm/core/thread.h"

/* Class.getName, which the mirror then keeps. */
Object *class_natives_name(Thread *t, Class *klass);
bool class_natives_is_record(const Class *klass);
/* Throws InstantiationException or IllegalAccessException unless reflection may make an instance. */
MUST_CHECK bool class_natives_check_instantiable(Thread *t, const Class *klass);
