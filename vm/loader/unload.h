/* unload.h: frees the loaders that a full collection did not reach, with all their classes. */
#pragma once

void unload_unmarked(void);
