/* extensions.c: see extensions.h. */
#include "faults/sweep/extensions.h"

#include "faults/jvm.h"

Extensions extensions;

void extensions_find(void) {
    extensions = (Extensions){
        jvm_extension(SPILLWAY_IS_RESERVED_STACK_METHOD),
        jvm_extension(SPILLWAY_IS_LINKING),
        jvm_extension(SPILLWAY_LINK_BOOT_CLASS),
        jvm_extension(SPILLWAY_CONFINE),
        jvm_extension(SPILLWAY_FORK),
        jvm_extension(SPILLWAY_GET_PROGRESS),
        jvm_extension(SPILLWAY_SET_WATCHDOG),
        jvm_extension(SPILLWAY_PAUSE_COUNTING),
    };
}
