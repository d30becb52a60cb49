/* legacy_verifier.h: verifies class files that have no stack maps (JVMS 4.10.2) with the JDK's own libverify. */
#pragma once

#include "vm/core/thread.h"

MUST_CHECK bool legacy_verifier_check(Thread *t, Class *klass);
