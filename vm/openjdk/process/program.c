#include "vm/openjdk/process/program.h"

#include "vm/core/options.h"
#include "vm/exec/call.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/loader.h"
#include "vm/openjdk/native_support.h"
#include "vm/openjdk/options/system_properties.h"

#include <string.h>

static bool introduced;

/* An embedder gives no command, and a main module is needed as the modules start. */
bool program_is_withheld(void) {
    return options.deterministic && !introduced && !options_property("jdk.module.main") &&
           options_property("sun.java.command");
}

bool program_withholds(const char *key) {
    return (strcmp(key, "java.class.path") == 0 || strcmp(key, "sun.java.command") == 0) && program_is_withheld();
}

static bool publish(Thread *t, const char *key) {
    Handle properties = handle_new(t, object_get_ref(class_mirror(known.System), BOOT_FIELD(known.System, "props")));
    return system_properties_put(t, properties, key, options_property(key));
}

static bool set_class_path(Thread *t) {
    const Class *loaders_class = BOOT_CLASS(t, "jdk/internal/loader/ClassLoaders");
    const Class *path_class = loaders_class ? BOOT_CLASS(t, "jdk/internal/loader/URLClassPath") : NULL;
    Object *text = path_class ? native_platform_string(t, options_property("java.class.path")) : NULL;
    const Object *path = text ? call_constructor(t, BOOT_METHOD(path_class, "<init>", "(Ljava/lang/String;Z)V"),
                                                 ARGUMENTS(REF_VALUE(text), INT_VALUE(false)))
                              : NULL;
    if (!path) return false;
    Object *loader = object_get_ref(class_mirror(loaders_class), BOOT_FIELD(loaders_class, "APP_LOADER"));
    object_set_ref(loader, BOOT_FIELD(object_class(loader), "ucp"), path);
    return true;
}

bool program_introduce(Thread *t) {
    if (!program_is_withheld()) return true;
    introduced = true;
    HANDLE_SCOPE(t);
    return publish(t, "java.class.path") && publish(t, "sun.java.command") && set_class_path(t);
}
