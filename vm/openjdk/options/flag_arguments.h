/* flag_arguments.h: reads the -XX options of a command line. */
#pragma once

#include "vm/base/base.h"

/* `setting` is what follows "-XX:". False after printing HotSpot's message. */
MUST_CHECK bool flag_arguments_apply(const char *setting);
/* Whether more than one collector was asked for. */
bool flag_arguments_choose_two_collectors(void);
