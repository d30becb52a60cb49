/* assertions.c: tells the class library what -ea, -da and their kin asked for. */
#include "vm/classfile/descriptor.h"
#include "vm/core/options.h"
#include "vm/loader/boot_lookup.h"
#include "vm/memory/java_string.h"
#include "vm/openjdk/native_support.h"

#include <string.h>

/* How closely a rule fits: 0 if not at all; a longer package is closer, and the class itself is closest. */
static size_t closeness(const AssertionRule *rule, const char *class_name) {
    size_t length = strlen(rule->name);
    if (!rule->is_package) return strcmp(rule->name, class_name) == 0 ? SIZE_MAX : 0;
    if (!length) return !strchr(class_name, '/');
    return strncmp(rule->name, class_name, length) == 0 && class_name[length] == '/' ? length : 0;
}

EXPORT jboolean JVM_DesiredAssertionStatus(Thread *t, Handle unused, Handle mirror) {
    const Class *klass = class_of_handle(mirror);
    if (!klass->file.bytes) return false;
    bool enabled = klass->loader == boot_loader ? options.system_assertions : options.user_assertions;
    size_t best = 1;
    FOR_EACH (rule, options.assertions) {
        size_t fit = closeness(rule, klass->name->text);
        if (fit < best) continue;
        best = fit;
        enabled = rule->enabled;
    }
    return enabled;
}

static bool fill_rules(Thread *t, Handle directives, bool packages, uint32_t names_field, uint32_t flags_field) {
    int32_t count = 0, filled = 0;
    FOR_EACH (rule, options.assertions) count += rule->is_package == packages;
    Handle names = native_new_array(t, known.String, count);
    Handle flags = names ? native_new_array(t, known.primitives['Z'], count) : NULL;
    if (!flags) return false;
    FOR_EACH (rule, options.assertions) {
        if (rule->is_package != packages) continue;
        AUTO_FREE char *name = name_with_dots(checked_strdup(rule->name));
        if (!native_set_element(t, names, filled, string_from_text(t, name))) return false;
        ARRAY_DATA(bool, handle_get(flags))[filled++] = rule->enabled;
    }
    return native_set_field(t, directives, names_field, handle_get(names)) &&
           native_set_field(t, directives, flags_field, handle_get(flags));
}

EXPORT Handle JVM_AssertionStatusDirectives(Thread *t, Handle unused) {
    Class *klass = BOOT_CLASS(t, "java/lang/AssertionStatusDirectives");
    Handle directives = native_new_object(t, klass);
    if (!directives) return NULL;
    FIELD(bool, handle_get(directives), BOOT_FIELD(klass, "deflt")) = options.user_assertions;
    bool filled = fill_rules(t, directives, false, BOOT_FIELD(klass, "classes"), BOOT_FIELD(klass, "classEnabled")) &&
                  fill_rules(t, directives, true, BOOT_FIELD(klass, "packages"), BOOT_FIELD(klass, "packageEnabled"));
    return filled ? directives : NULL;
}
