/* agents.h: loads the agents of the command line, and takes them through the VM's phases. */
#pragma once

#include "vm/core/thread.h"

/* Before any class is loaded. False after printing why. */
MUST_CHECK bool agents_load(void);
void agents_vm_start(Thread *t); /* java.base works */
void agents_vm_init(Thread *t);  /* the whole class library works */
void agents_vm_death(Thread *t); /* only the first call counts */

/* Loads an agent into the running VM and gives the status of its Agent_OnAttach. Or it sets *error, which the caller
 * frees. */
jint agents_attach(Thread *t, const char *library, bool is_path, const char *agent_options, char **error);
