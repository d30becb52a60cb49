/* format_check.h: decides whether untrusted bytes are a well-formed class file (JVMS 4.8). */
#pragma once

#include "vm/base/bytes.h"

typedef enum {
    FORMAT_OK,
    FORMAT_MALFORMED,
    FORMAT_UNSUPPORTED_VERSION,
    FORMAT_OTHER_CLASS, /* a module descriptor, or a class of another name */
    FORMAT_INTERRUPTED, /* by `meet_interface`, so there is no message */
} FormatVerdict;

typedef struct {
    const char *name; /* that the class must have, or NULL */
    bool hidden;      /* then `name` is only for messages */
    bool preview_enabled;
    bool lenient_names; /* as on HotSpot, a class that is trusted may use almost any name */
    /* HotSpot loads each superinterface as it meets it, so that failure comes before any later fault. May be NULL. */
    bool (*meet_interface)(void *context, const char *class_name, Bytes interface_name);
    void *context;
} FormatRules;

/* Unless the verdict is FORMAT_OK, *message is set, for the caller to free. */
FormatVerdict format_check(Bytes bytes, const FormatRules *rules, char **message);
