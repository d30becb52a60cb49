/* class_init.h: linking and initialisation (JVMS 5.4 and 5.5). */
#pragma once

#include "vm/core/thread.h"

MUST_CHECK bool class_link(Thread *t, Class *klass);
MUST_CHECK bool class_initialize_slowly(Thread *t, Class *klass);

/* True also while this very thread is initialising the class. */
MUST_CHECK static inline bool class_initialize(Thread *t, Class *klass) {
    return likely(klass->state == CLASS_INITIALIZED) || class_initialize_slowly(t, klass);
}

/* Throws InstantiationException or IllegalAccessException unless reflection and JNI may make an instance. */
MUST_CHECK bool class_check_instantiable(Thread *t, const Class *klass);
