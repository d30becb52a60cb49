#include "vm/core/hooks.h"

Upcalls upcalls;
ToolHooks tool_hooks;
Listeners listeners;
