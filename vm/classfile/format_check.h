/* format_check.h: decides whether untrusted bytes are a well-formed class file (JVMS 4.8). */
#pragma once

#include "vm/base/base.h"

typedef enum { FORMAT_OK, FORMAT_MALFORMED, FORMAT_UNSUPPORTED_VERSION, FORMAT_IS_MODULE } FormatVerdict;

/* Unless the verdict is FORMAT_OK, *message is set, for the caller to free. `name` may be NULL. */
FormatVerdict format_check(Bytes bytes, const char *name, bool preview_enabled, char **message);
