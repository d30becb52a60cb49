/* sparse.h: clears and moves large blocks without writing zeros over zeros. An array that the program never fills, as
 * ballast is, then costs the system no pages wherever the collector takes it. */
#pragma once

#include "vm/base/base.h"

enum { SPARSE_LEAST_BYTES = 64 * KIB }; /* below this, looking costs more than it can save */

void sparse_clear(void *block, size_t bytes);
/* `to` is not inside the block. */
void sparse_move(void *to, const void *from, size_t bytes);
