/* null_message.h: says what was null, and what could not be done with it, in HotSpot's words (JEP 358). */
#pragma once

#include "vm/classfile/classfile.h"

typedef struct {
    const ClassFile *file;
    const char *class_name; /* a hidden class's is not the one in its file */
    const char *descriptor;
    CodeAttribute code;
    bool is_static;
} NullSite;

/* For the caller to free. NULL if the instruction cannot throw NullPointerException by itself. */
char *null_message(const NullSite *site, uint32_t bci);
