/* class_drafts.h: classes of the image that are read before anything asks for them. A draft has its block and its
 * vtable, but no mirror and no charge on metaspace, and no loader lists it. So a program cannot tell that it exists. */
#pragma once

#include "vm/loader/class_block.h"

/* Drafts the boot class of this name and its supertypes, unless they are loaded. Never collects or throws. */
void class_drafts_add(Thread *t, Symbol *name);
/* NULL if there is none. */
Class *class_drafts_find(const Symbol *name);
/* Takes it off the list. False, and there are no more drafts, unless it was built on these very supertypes. */
bool class_drafts_take(Class *draft, const ClassPlan *plan);
/* For when what they rest on has changed. Their memory is lost, which only a short-lived fork will see. */
void class_drafts_forget(void);
