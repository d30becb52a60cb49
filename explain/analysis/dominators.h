/* dominators.h: for each object, the nearest one that every path from the roots to it goes through. */
#pragma once

#include "explain/dump/heap.h"

/* The roots are the slots of node 0. Gives an array by Node, to be freed; 0 where there is no such object. */
Node *dominators_find(const Heap *heap);
