/* class_define.h: makes a Class from a class file (JVMS 5.3.5). */
#pragma once

#include "vm/core/thread.h"

typedef struct {
    Bytes bytes;  /* not in the heap; copied unless they are from the image */
    Symbol *name; /* that the class must have, or NULL */
    Loader *loader;
    Handle protection_domain;
    const char *source; /* for -verbose:class; may be NULL */
    bool from_image;
    bool source_is_boot_path; /* the boot loader is loading it by name */
    bool in_boot_module;      /* the boot loader found it in a module, in the image or in a patch */
    /* Lookup.defineHiddenClass */
    bool hidden, strong, vm_annotations;
    Class *nest_host;
    Handle class_data;
} ClassDefinition;

/* A weak hidden class lives only while its mirror does, so the caller takes a handle to that at once. */
Class *class_define(Thread *t, const ClassDefinition *definition);
