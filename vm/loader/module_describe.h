/* module_describe.h: says where a class comes from, in the words of HotSpot's messages. The caller frees each text. */
#pragma once

#include "vm/core/class.h"

char *module_describe_loader(const Loader *loader);            /* "'app'" */
char *module_describe_class(const Class *klass);               /* "A is in unnamed module of loader 'app'" */
char *module_describe_class_and_parent(const Class *klass);    /* the same, and ", parent loader 'platform'" */
char *module_describe_classes(const Class *a, const Class *b); /* "A and B are in ..." or "A is in ...; B is in ..." */
