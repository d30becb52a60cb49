/* equivalence.h: whether parts of two class files say the same, however their constants are numbered. */
#pragma once

#include "vm/classfile/classfile.h"

/* One too intricate to follow counts as different. */
bool equivalence_of_constants(const ClassFile *a, uint16_t a_index, const ClassFile *b, uint16_t b_index);
/* The same instructions at the same places, and the same handlers. Each method is given by its attributes. */
bool equivalence_of_code(const ClassFile *a, uint32_t a_method, const ClassFile *b, uint32_t b_method);
/* The same nest, permitted subclasses and record components. */
bool equivalence_of_memberships(const ClassFile *a, const ClassFile *b);
