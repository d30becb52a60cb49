/* throwable_text.h: a Throwable in words, without running Java. */
#pragma once

#include "vm/memory/java_string.h"

/* Its class and any message, as Throwable.toString has them. The caller frees it. */
static inline char *throwable_text(const Object *throwable) {
    const Object *message = object_get_ref(throwable, known.throwable_message);
    AUTO_FREE char *name = class_external_name(object_class(throwable));
    AUTO_FREE char *text = message ? string_to_text(message) : NULL;
    return checked_format("%s%s%s", name, text ? ": " : "", text ? text : "");
}
