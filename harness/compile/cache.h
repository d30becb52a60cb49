/* cache.h: entries of the compile cache, which are folders that concurrent runs share.
 * C1. An entry appears whole, by a rename, with a seal: the digest of all its files.
 * C2. An entry is used only if its seal holds, and replaced only if it does not.
 * C3. An entry's time is that of its last use. */
#pragma once

#include <stdbool.h>

#define CACHE_STAGING_PREFIX "staging-" /* of the folders in which entries are made */

bool cache_is_sound(const char *entry);

/* Removes what has not been used for a month. */
void cache_prune(const char *cache);

/* Seals a folder and makes it the entry, unless another run has just done so. Failure leaves the cause in errno. */
bool cache_publish(const char *staged, const char *entry);
