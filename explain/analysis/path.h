/* path.h: the way from a root to a group, in the program's own names: "Shop.orders -> HashMap -> Order.lines". */
#pragma once

#include "explain/analysis/ownership.h"

char *path_describe(Pool *pool, const Ownership *ownership, GroupId end);

/* True for the working parts of a JDK collection, such as its table and its nodes. Paths leave them out. */
bool path_is_plumbing(const Ownership *ownership, GroupId group);

const HeapRoot *path_root(const Ownership *ownership, GroupId group);
const char *path_thread_name(Pool *pool, const Heap *heap, Node thread); /* `thread "main"` */
bool path_has_static(const Ownership *ownership, GroupId group);         /* the path starts at a static field */
