/* class_layout.h: places a class's fields as HotSpot does, so that objects have the same sizes. */
#pragma once

#include "vm/core/class.h"

/* A field that the VM adds to a boot class, hidden from Java. */
typedef struct {
    const char *class_name;
    char type;
    uint32_t *offset;
} InjectedField;

/* Ends with a zeroed row. Boot sets it before any class is loaded. */
extern const InjectedField *injected_fields;

/* The most ReferenceRuns that a subclass of `super`, which may be NULL, can need. */
uint32_t class_layout_max_runs(const Class *super);
/* Sets the offsets of instance fields, and the class's sizes and reference runs. */
void class_layout_instance(Class *klass);
/* Sets the offsets of static fields, which follow the fields of java.lang.Class in the mirror. */
void class_layout_statics(Class *klass);
