/* boot_lookup.h: classes and members of the class library by name, each looked up once where it is written.
 * A missing member is fatal: it means that the JDK is not the version that the VM was written for. */
#pragma once

#include "vm/core/thread.h"

Class *boot_lookup_class(Thread *t, const char *name, Class **cache);
uint32_t boot_lookup_field(const Class *klass, const char *name);
Method *boot_lookup_method(const Class *klass, const char *name, const char *descriptor);

/* Loaded and initialised, or NULL with an exception pending. May GC. */
#define BOOT_CLASS(t, name)                                                              \
    ({                                                                                   \
        static Class *cached_class;                                                      \
        likely(cached_class) ? cached_class : boot_lookup_class(t, name, &cached_class); \
    })

/* The offset of a field that this boot class declares or inherits. */
#define BOOT_FIELD(klass, name)                                                                   \
    ({                                                                                            \
        static uint32_t cached_offset;                                                            \
        likely(cached_offset) ? cached_offset : (cached_offset = boot_lookup_field(klass, name)); \
    })

#define BOOT_METHOD(klass, name, descriptor)                                                                   \
    ({                                                                                                         \
        static Method *cached_method;                                                                          \
        likely(cached_method) ? cached_method : (cached_method = boot_lookup_method(klass, name, descriptor)); \
    })
