/* fork_server.h: the VM's side of vm/include/spillway_fork_server.h. */
#pragma once

#include "vm/base/vec.h"

/* The main class, and then its arguments. */
typedef VEC(char *) ProgramWords;

/* Returns only in a child, whose flags and properties are then the request's. */
ProgramWords fork_server_serve(void);
