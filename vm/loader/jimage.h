/* jimage.h: reads classes from the JDK's run-time image, lib/modules. */
#pragma once

#include "vm/core/symbol.h"

/* False if the file is missing or is not an image. */
MUST_CHECK bool jimage_open(const char *path);
/* The whole file, which stays mapped. */
const uint8_t *jimage_mapping(size_t *bytes);
/* Most of the image is read once. What is needed again comes back from the system's cache. */
void jimage_release_pages(void);
Bytes jimage_find_class(const Symbol *module, const Symbol *class_name);
