#include "vm/openjdk/options/system_properties.h"

#include "vm/core/flags.h"
#include "vm/core/options.h"
#include "vm/exec/call.h"
#include "vm/loader/boot_lookup.h"
#include "vm/memory/java_string.h"
#include "vm/openjdk/native_support.h"
#include "vm/openjdk/process/program.h"

#include <stdio.h>
#include <string.h>

/* Where Debian's JDK looks for JNI libraries. */
static const char SYSTEM_LIBRARY_PATH[] = "/usr/java/packages/lib:/usr/lib/x86_64-linux-gnu/jni:/lib/x86_64-linux-gnu:"
                                          "/usr/lib/x86_64-linux-gnu:/usr/lib/jni:/lib:/usr/lib";

static void set_default(const char *key, const char *value) {
    if (!options_property(key)) options_set_property(key, value);
}

/* Programs parse java.vm.version as the JDK's. An image made by jlink records only the short form. */
static void set_vm_version(void) {
    AUTO_FREE char *path = checked_format("%s/release", options.java_home);
    char version[128] = "17", line[256];
    FILE *release = fopen(path, "re");
    while (release && fgets(line, sizeof line, release) &&
           sscanf(line, "JAVA_RUNTIME_VERSION=\"%127[^\"]", version) != 1)
        sscanf(line, "JAVA_VERSION=\"%127[^\"]", version);
    if (release) fclose(release);
    options_set_property("java.vm.version", version);
}

void system_properties_init(void) {
    const char *user_path = getenv("LD_LIBRARY_PATH");
    AUTO_FREE char *library_path =
        checked_format("%s%s%s", user_path ? user_path : "", user_path ? ":" : "", SYSTEM_LIBRARY_PATH);
    const char *extra = options_property("sun.boot.library.path");
    AUTO_FREE char *boot_path = checked_format("%s/lib%s%s", options.java_home, extra ? ":" : "", extra ? extra : "");
    set_default("java.home", options.java_home);
    set_default("java.class.path", "");
    set_default("java.library.path", library_path);
    set_default("java.vm.info", FLAG(SpillwayCompileThreshold) ? "mixed mode" : "interpreted mode");
    if (FLAG(SpillwayCompileThreshold)) options_set_property("sun.management.compiler", "Spillway Compiler");
    options_set_property("sun.boot.library.path", boot_path);
    options_set_property("java.vm.name", "Spillway VM");
    options_set_property("java.vm.vendor", "Spillway");
    options_set_property("java.vm.specification.name", "Java Virtual Machine Specification");
    options_set_property("java.vm.specification.vendor", "Oracle Corporation");
    options_set_property("java.vm.specification.version", "17");
    options_set_property("java.vm.compressedOopsMode", "Zero based");
    options_set_property("jdk.debug", "release");
    set_vm_version();
}

/* Keys and values in turn. Java puts them in a map in this order, so a later one wins. */
EXPORT Handle JVM_GetProperties(Thread *t) {
    Handle array = native_new_array(t, known.String, 2 * (int32_t)options.properties.count);
    int32_t filled = 0;
    FOR_EACH (property, options.properties) {
        const char *value = program_withholds(property->key) ? "" : property->value;
        if (!array || !native_set_element(t, array, filled++, native_platform_string(t, property->key)) ||
            !native_set_element(t, array, filled++, native_platform_string(t, value)))
            return NULL;
    }
    return array;
}

EXPORT Handle JVM_GetVmArguments(Thread *t) {
    Handle array = native_new_array(t, known.String, (int32_t)options.arguments.count);
    for (size_t i = 0; !t->exception && i < options.arguments.count; i++)
        native_set_element(t, array, (int32_t)i, native_platform_string(t, options.arguments.items[i]));
    return array;
}

bool system_properties_put(Thread *t, Handle properties, const char *key, const char *value) {
    Class *klass = BOOT_CLASS(t, "java/util/Properties");
    Handle key_string = klass ? handle_new(t, string_from_text(t, key)) : NULL;
    Object *value_string = key_string ? native_platform_string(t, value) : NULL;
    return value_string &&
           call_virtual(t, BOOT_METHOD(klass, "put", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"),
                        ARGUMENTS(HANDLE_VALUE(properties), HANDLE_VALUE(key_string), REF_VALUE(value_string)), NULL);
}

/* What a tool that attaches is told of the command line. */
EXPORT Handle JVM_InitAgentProperties(Thread *t, Handle properties) {
    AUTO_FREE char *arguments = options_argument_line();
    const char *command = options_property("sun.java.command");
    bool filled = system_properties_put(t, properties, "sun.java.command", command ? command : "") &&
                  system_properties_put(t, properties, "sun.jvm.flags", "") &&
                  system_properties_put(t, properties, "sun.jvm.args", arguments);
    return filled ? properties : NULL;
}
