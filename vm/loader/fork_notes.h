/* fork_notes.h: what a forked VM had to read for itself, in memory that it shares with its parent. The parent can then
 * read the same ahead, once for all its later forks. */
#pragma once

#include "vm/core/class.h"

enum { NOTED_METHODS = 4096, NOTED_NAME_BYTES = 48 * KIB };

typedef struct {
    uint32_t method_count, name_bytes;
    LowPtr methods[NOTED_METHODS]; /* of classes that the parent has too */
    char names[NOTED_NAME_BYTES];  /* of classes of the image, each ended by NUL */
} ForkNotes;

SHARED ForkNotes *fork_notes; /* where this process writes; NULL unless it is a fork with none of its own */

void fork_notes_add_class(const Symbol *name);
void fork_notes_add_method(const Method *method);
