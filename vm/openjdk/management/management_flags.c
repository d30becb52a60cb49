/* management_flags.c: the -XX flags, as HotSpotDiagnosticMXBean reads and sets them. */
#include "vm/core/exception.h"
#include "vm/core/flags.h"
#include "vm/memory/java_string.h"
#include "vm/openjdk/management/management.h"
#include "vm/openjdk/native_support.h"

#include <string.h>

enum { TYPE_BOOLEAN = 1, TYPE_STRING, TYPE_LONG, TYPE_DOUBLE };

static Flag *flag_named(Thread *t, const Object *name) {
    if (!name) {
        exception_throw(t, EXC_NullPointerException, "flag name is null.");
        return NULL;
    }
    AUTO_FREE char *text = string_to_text(name);
    return flag_find(text, strlen(text));
}

Handle management_flag_names(Thread *t) {
    Handle names = native_new_array(t, known.String, FLAG_COUNT);
    for (int32_t i = 0; names && i < FLAG_COUNT; i++)
        if (!native_set_element(t, names, i, string_from_text(t, flag_table[i].name))) return NULL;
    return names;
}

static bool describe(Thread *t, const Flag *flag, FlagDescription *description) {
    static const int origins[] = {
        [FLAG_BY_DEFAULT] = 1, [FLAG_BY_COMMAND_LINE] = 2, [FLAG_BY_MANAGEMENT] = 3, [FLAG_BY_ERGONOMICS] = 6};
    *description = (FlagDescription){.name = handle_new(t, string_from_text(t, flag->name)),
                                     .value.j = (jlong)flag->number,
                                     .type = flag->kind == FLAG_KIND_BOOL ? TYPE_BOOLEAN : TYPE_LONG,
                                     .origin = origins[flag->origin],
                                     .writable = (flag->traits & FLAG_MANAGEABLE) != 0,
                                     .external = true};
    if (flag->kind == FLAG_KIND_REAL) {
        description->type = TYPE_DOUBLE;
        description->value.d = flag_real(flag);
    } else if (flag->kind == FLAG_KIND_TEXT && description->name) {
        description->type = TYPE_STRING;
        description->value.l = flag->text ? handle_new(t, native_platform_string(t, flag->text)) : NULL;
    }
    return !t->exception;
}

/* An unknown name leaves its description without a name. */
jint management_describe_flags(Thread *t, Handle names, FlagDescription *descriptions, jint count) {
    jint described = 0;
    count = MIN(count, names ? handle_get(names)->length : FLAG_COUNT);
    for (jint i = 0; i < count && !t->exception; i++) {
        const Flag *flag = names ? flag_named(t, array_get_ref(handle_get(names), i)) : &flag_table[i];
        descriptions[i].name = NULL;
        described += flag && describe(t, flag, &descriptions[i]);
    }
    return t->exception ? 0 : described;
}

void management_set_flag(Thread *t, Handle name, jvalue value) {
    Flag *flag = flag_named(t, handle_get(name));
    if (t->exception) return;
    if (!flag || !(flag->traits & FLAG_MANAGEABLE)) {
        exception_throw(t, EXC_IllegalArgumentException, "This flag cannot be set.");
    } else if (flag->kind == FLAG_KIND_TEXT) {
        AUTO_FREE char *text = string_to_text(handle_get(value.l));
        flag_set_text(flag, text, FLAG_BY_MANAGEMENT);
    } else {
        uint64_t number = flag->kind == FLAG_KIND_BOOL ? value.z : (uint64_t)value.j;
        AUTO_FREE char *error = flag_range_error(flag, number);
        if (error)
            exception_throw(t, EXC_IllegalArgumentException, "%s error: value violates its flag's range. %s",
                            flag->name, error);
        else
            flag_set(flag, number, FLAG_BY_MANAGEMENT);
    }
}
