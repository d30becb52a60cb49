/* arguments.h: reads HotSpot's command line into `options`. */
#pragma once

#include "vm/base/base.h"

#include <jni.h>

/* Reads JAVA_TOOL_OPTIONS too. options.java_home is already set. False after printing HotSpot's message. */
MUST_CHECK bool arguments_parse(const JavaVMInitArgs *arguments);
