/* class_path.h: folders and jars that the boot loader reads itself: -Xbootclasspath/a and --patch-module. */
#pragma once

#include "vm/core/symbol.h"

/* The bytes of a class file, which the caller frees, or none. *source is set to the entry that had it. */
Bytes class_path_read_patch(const Symbol *module, const Symbol *class_name, const char **source);
Bytes class_path_read_appended(const Symbol *class_name, const char **source);

/* Every class file in a folder or jar, in a fixed order. The bytes last only for the call. */
void class_path_visit(const char *path, void (*visit)(Bytes bytes, void *context), void *context);
