/* scratch.h: the folders in which a workload's files end up. Every run of it finds them empty. */
#pragma once

#include <stdbool.h>

/* The working folder is one, and the other is made beside it. */
bool scratch_confine(void);
bool scratch_is_clean(void);
void scratch_clean(void);
