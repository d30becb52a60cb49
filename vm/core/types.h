/* types.h: the names of the VM's structures, and a Java value. */
#pragma once

#include "vm/base/bytes.h"

typedef struct Object Object;
typedef struct Class Class;
typedef struct Method Method;
typedef struct Field Field;
typedef struct Loader Loader;
typedef struct Module Module;
typedef struct Package Package;
typedef struct Thread Thread;
typedef struct Frame Frame;
typedef struct Code Code;
typedef struct Symbol Symbol;

/* One register, argument or result. A long or double takes one; the types narrower than int are widened to `i`. */
typedef union {
    uint64_t bits;
    int32_t i;
    int64_t j;
    float f;
    double d;
    Object *l;
} Value;

#define INT_VALUE(x) ((Value){.bits = (uint32_t)(x)})
#define LONG_VALUE(x) ((Value){.j = (x)})
#define REF_VALUE(x) ((Value){.l = (x)})

/* Called with the address of each root, whose content may be NULL. It may change the content. */
typedef void (*RootVisitor)(Object **root, void *context);
