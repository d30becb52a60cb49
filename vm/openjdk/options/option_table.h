/* option_table.h: each option that the VM knows, and what it sets. False comes after printing HotSpot's message. */
#pragma once

#include "vm/base/base.h"

/* `ignore_unknown` is JavaVMInitArgs.ignoreUnrecognized. */
MUST_CHECK bool option_table_apply(const char *word, bool ignore_unknown);
/* After the last option: starts the collector's log, if its deprecated options ask for that. */
MUST_CHECK bool option_table_start_gc_log(void);
void option_table_add_module(const char *name); /* as --add-modules */
