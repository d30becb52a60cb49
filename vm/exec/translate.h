/* translate.h: turns a verified method's bytecode into register instructions. It resolves nothing and never collects.
 */
#pragma once

#include "vm/core/frame.h"

/* NULL if the method needs more than 65,534 registers, or makes more than 4,095 distinct subroutine calls. */
Code *translate(Method *method);
