/* private_files.h: keeps a process's changes to files to itself. Outside its scratch folder, a path that it changes is
 * first copied, and from then on that path, and whatever lies below it, means the copy. */
#pragma once

#include "vm/base/base.h"

#include <limits.h>

typedef enum {
    PATH_LOOK,
    PATH_CREATE, /* fails harmlessly if the path exists */
    PATH_CHANGE,
} PathUse;

/* Until this is called, every path means itself. */
void private_files_begin(const char *scratch, const char *copies);
bool private_files_are_on(void);

/* The path to give to the system for `path`, which starts from the open `folder` or AT_FDCWD. It is empty, so that the
 * call fails, if the change cannot be kept private, as with an existing folder. */
const char *private_files_path(int folder, const char *path, PathUse use, char buffer[PATH_MAX]);
/* Whether a change made through this descriptor stays private. */
bool private_files_own(int descriptor);
/* Turns the path of a copy back into the path that it stands for. */
void private_files_unmask(char *path);
/* Tells of each name in an open folder that now means a copy, and whether the copy exists. */
void private_files_list(int folder, void (*visit)(const char *name, bool exists, void *context), void *context);
