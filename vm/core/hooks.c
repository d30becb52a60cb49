#include "vm/core/hooks.h"

Upcalls upcalls;
Listeners listeners;
