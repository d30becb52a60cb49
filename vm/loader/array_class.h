/* array_class.h: the classes that have no class file. */
#pragma once

#include "vm/core/thread.h"

Class *array_class_of(Thread *t, Class *component); /* the caller has checked for void and 255 dimensions */
Class *primitive_class_new(Thread *t, char type);
