/* class_shape.h: what a redefinition may not change. */
#pragma once

#include "vm/jvmti/env.h"

/* The first way in which a well-formed file differs from the class in its supertypes, modifiers or members. */
jvmtiError class_shape_compare(const Class *klass, const ClassFile *file);
