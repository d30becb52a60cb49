/* sparse.h: clears and moves large blocks without writing zeros over zeros. An array that the program never fills, as
 * ballast is, then costs the system no pages wherever the collector takes it. Looking first slows down the arrays that
 * are used, so only a seeded VM, as the harness starts, does it. */
#pragma once

#include "vm/base/base.h"

/* As memset with 0. */
void sparse_clear(void *block, size_t bytes);
/* As memmove, where `to` is not inside the block. */
void sparse_move(void *to, const void *from, size_t bytes);
