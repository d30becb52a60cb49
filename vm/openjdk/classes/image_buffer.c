/* image_buffer.c: lets the class library read lib/modules through the VM's own mapping. */
#include "vm/core/options.h"
#include "vm/loader/jimage.h"
#include "vm/memory/java_string.h"
#include "vm/openjdk/builtins.h"

#include <string.h>

static Handle get_native_map(Thread *t, Handle unused, Handle path) {
    AUTO_FREE char *wanted = string_to_text(handle_get(path));
    AUTO_FREE char *ours = checked_format("%s/lib/modules", options.java_home);
    if (strcmp(wanted, ours) != 0) return NULL;
    size_t bytes;
    const uint8_t *mapping = jimage_mapping(&bytes);
    return t->jni->NewDirectByteBuffer(&t->jni, (void *)mapping, (jlong)bytes);
}

static const Native natives[] = {
    {"getNativeMap", "(Ljava/lang/String;)Ljava/nio/ByteBuffer;", get_native_map},
    {0},
};
BUILTINS(image_buffer, "jdk/internal/jimage/NativeImageBuffer", natives, NULL);
