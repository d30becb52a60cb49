/* redefine.h: makes new calls of a class's methods run the bodies of a revision. Frames keep the code that they have.
 * Nothing here may GC. See core/revision.h. */
#pragma once

#include "vm/core/class.h"

/* False for a class without a class file, a hidden class, and one with a method that the VM stands in front of. */
bool redefine_is_possible(const Class *klass);
/* False if a method that is in use would be too large to translate. */
bool redefine_fits(const Class *revision);
void redefine_install(Class *revision);
