/* wording.h: short forms for the many sentences of a diagnosis. A file that uses them defines WORDING_POOL as the
 * pool that its functions have at hand. */
#pragma once

#include "reports/text.h"

#define FORMAT(...) pool_format(WORDING_POOL, __VA_ARGS__)
#define SIZE(bytes) text_size(WORDING_POOL, (int64_t)(bytes))
#define NUMBER(number) text_number(WORDING_POOL, (int64_t)(number))
#define COUNT(count, noun) text_count(WORDING_POOL, (int64_t)(count), noun)
