/* sites.h: where and when each object was allocated, and where each string was interned.
 * A site is the innermost frame that is not the JDK's, with its caller if that frame is in a library. */
#pragma once

#include "vm/core/thread.h"

typedef uint32_t Site;         /* counted from 1; 0 is unknown */
enum { SITE_BOOKKEEPING = 1 }; /* the work of the VM or an agent, which includes ballast */

/* The run so far is cut into phases in which equally many bytes were allocated. */
enum { SITE_PHASES = 8 };

typedef struct {
    Site site;
    uint32_t phase; /* from 0 */
} Birth;

typedef struct {
    size_t count, bytes;
} SiteTally;

void sites_start(void); /* before any Java code runs; every allocation then takes the slow path */

Site sites_last(void);
const char *sites_text(Site site);

/* Call it before sites_of, and again after anything that may GC. */
void sites_index(void);
Birth sites_of(const Object *object); /* zeroed if it is unknown */

/* The strings in the intern pool, by the Site that put them there. The caller frees it. */
SiteTally *sites_of_interned(void);
