/* tags.h: the numbers that an environment attaches to objects, which do not keep the objects alive. */
#pragma once

#include "vm/jvmti/env.h"

jlong tags_get(Env *env, const Object *object); /* 0 if it has none */
void tags_set(Env *env, Object *object, jlong tag);

/* Forgets the objects that died, and has ObjectFree posted for them soon. Does not GC. */
void tags_after_collection(void);
/* Posts those that are still due. */
void tags_post_frees(Thread *t);
void tags_dispose(Env *env);
