/* inner_classes.h: how classes nest in the source, by the InnerClasses and EnclosingMethod attributes. */
#pragma once

#include "vm/core/class.h"

/* Class.getModifiers: a member class's are those of its declaration, and not those of its file. */
int32_t inner_classes_modifiers(Class *klass);
