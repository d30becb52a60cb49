/* known_17.h: fills in `known` from the class library of OpenJDK 17. */
#pragma once

#include "vm/core/thread.h"

/* Loads the first classes. It runs no Java code. */
MUST_CHECK bool known_17_load(Thread *t);
