/* extensions.h: the built-in VM's functions that only a sweep uses. All are NULL on another JVM. */
#pragma once

#include "vm/include/spillway_jvmti.h"

typedef struct {
    SpillwayIsReservedStackMethod is_reserved;
    SpillwayIsLinking is_linking;
    SpillwayLinkBootClass link_boot_class;
    SpillwayConfine confine;
    SpillwayFork fork;
    SpillwayGetProgress progress;
    SpillwaySetWatchdog set_watchdog;
    SpillwayPauseCounting pause_counting;
} Extensions;

extern Extensions extensions;

void extensions_find(void);
