/* weak.h: what both collections do about java.lang.ref, and about the tables that hold objects weakly. */
#pragma once

#include "vm/core/known.h"

/* One kind of collection, as references see it. */
typedef struct {
    Object *(*survivor)(Object *object); /* where it is now if it has been reached, else NULL */
    Object *(*keep)(Object *object);     /* reaches it */
    void (*finish)(void);                /* reaches all that the kept objects lead to */
} Tracer;

void weak_begin(const Tracer *tracer, bool clear_soft);
/* Before the fields of a Reference are traced: takes the referent out of it, unless that counts as strongly held. */
void weak_discover(Object *reference);
/* Once all that is strongly reachable has been reached: puts referents back, or makes their references pending. */
void weak_settle(void);
/* `update` sets a root to its object's new address, or to NULL if the object is dead. */
void weak_sweep_tables(RootVisitor update, bool young_only);
/* After the objects have moved. */
void weak_end(size_t free_heap_bytes);

/* The head of the references that await the Reference Handler, chained by `discovered`. It is a root. */
SHARED Object *weak_pending_list;
