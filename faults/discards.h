/* discards.h: C code can clear a pending exception, or throw another over it, before any Java frame has seen it. No
 * Exception event tells of such a one, so the JNI functions that discard it do. */
#pragma once

#include <jni.h>
#include <stdbool.h>

#include "faults/origin.h"

typedef void DiscardListener(JNIEnv *jni, const Throw *throw);

/* The listener hears of what the program's own native methods discard, and no exception is pending meanwhile.
 * Returns false if the JVM will not have its functions replaced. */
bool discards_watch(DiscardListener *listener);
