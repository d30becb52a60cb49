/* raw_monitors.c: the locks that libzip asks the VM for. */
#include "vm/threads/raw_monitor.h"

#include "vm/core/thread.h"

#include <stdlib.h>

EXPORT void *JVM_RawMonitorCreate(void) { return checked_calloc(1, sizeof(RawMonitor)); }
EXPORT void JVM_RawMonitorDestroy(void *monitor) { free(monitor); }

EXPORT jint JVM_RawMonitorEnter(void *monitor) {
    raw_monitor_enter(current_thread, monitor);
    return JNI_OK;
}

EXPORT void JVM_RawMonitorExit(void *monitor) { raw_monitor_exit(current_thread, monitor); }
