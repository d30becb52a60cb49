/* dynamic.h: the constants and call sites that java.lang.invoke resolves for the VM. */
#pragma once

#include "vm/core/thread.h"

/* The root of any loadable constant but a number. A primitive dynamic constant is boxed. */
Object **dynamic_constant(Thread *t, Class *from, uint16_t index);

/* The call runs `invoker`, with the appendix after its own arguments. */
typedef struct {
    Method *invoker; /* NULL with an exception pending */
    Object **appendix;
} DynamicLink;

/* For an invokedynamic constant, or a method constant that names a signature-polymorphic method. */
DynamicLink dynamic_link_call(Thread *t, Class *from, uint16_t index);
