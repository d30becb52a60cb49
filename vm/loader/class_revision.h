/* class_revision.h: makes a revision of a class from a new class file. See core/revision.h. */
#pragma once

#include "vm/core/thread.h"

/* Of a linked class, from a well-formed file that declares the same members. It is verified, and not yet in use.
 * `untransformed` may be absent. NULL with an exception pending. */
Class *class_revision_new(Thread *t, Class *original, const ClassFile *file, Bytes untransformed);
/* For a class that is being unloaded. */
void class_revision_free_all(Class *original);
