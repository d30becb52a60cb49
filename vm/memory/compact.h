/* compact.h: the rest of a full collection, which slides marked objects down into old, then eden, then the survivor
 * spaces. The phases run in this order. */
#pragma once

void compact_plan(void);
void compact_update_roots(void);
void compact_move_objects(void); /* and updates their fields */
