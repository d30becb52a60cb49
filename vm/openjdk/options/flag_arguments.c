#include "vm/openjdk/options/flag_arguments.h"

#include "vm/core/flags.h"
#include "vm/openjdk/options/complaint.h"
#include "vm/openjdk/options/inert_flags.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *text;  /* without the sign */
    const char *value; /* after '=', or NULL */
    size_t name_length;
    char sign; /* '+', '-' or 0 */
} Setting;

/* A bit for each, by its distance from the first in the table. */
static uint32_t chosen_collectors;

bool flag_arguments_choose_two_collectors(void) { return __builtin_popcount(chosen_collectors) > 1; }

static void note_collector(const Flag *flag, bool chosen) {
    const Flag *all[] = {FLAG_ROW(UseSerialGC), FLAG_ROW(UseParallelGC), FLAG_ROW(UseG1GC), FLAG_ROW(UseZGC),
                         FLAG_ROW(UseShenandoahGC)};
    for (uint32_t i = 0; i < COUNT_OF(all); i++)
        if (all[i] == flag) chosen_collectors = (chosen_collectors & ~(1U << i)) | (uint32_t)chosen << i;
}

static bool improper(Setting setting) { return complaint_refuse("Improperly specified VM option '%s'", setting.text); }

static bool check_form(Setting setting, bool is_switch) {
    if (is_switch && !setting.sign) return complaint_refuse("Missing +/- setting for VM option '%s'", setting.text);
    if (!is_switch && setting.sign) return complaint_refuse("Unexpected +/- setting in VM option '%s'", setting.text);
    return is_switch == !setting.value || improper(setting);
}

static bool set_flag(Flag *flag, Setting setting) {
    if (!check_form(setting, flag->kind == FLAG_KIND_BOOL)) return false;
    if (flag->kind == FLAG_KIND_TEXT) {
        flag_set_text(flag, setting.value, FLAG_BY_COMMAND_LINE);
        return true;
    }
    uint64_t number = setting.sign == '+';
    if (setting.value && !flag_parse_number(flag->kind, setting.value, &number)) return improper(setting);
    AUTO_FREE char *error = flag_range_error(flag, number);
    if (error) return complaint_refuse("%s", error) || improper(setting);
    flag_set(flag, number, FLAG_BY_COMMAND_LINE);
    note_collector(flag, number);
    return true;
}

static bool check_inert(InertFlag flag, Setting setting) {
    if (flag.locked_as)
        return FLAG(IgnoreUnrecognizedVMOptions) ||
               complaint_refuse("Error: VM option '%.*s' is %s and must be enabled via -XX:+Unlock%sVMOptions.\n"
                                "Error: The unlock option must precede '%.*s'.",
                                (int)setting.name_length, setting.text, flag.locked_as,
                                flag.locked_as[0] == 'd' ? "Diagnostic" : "Experimental", (int)setting.name_length,
                                setting.text);
    if (!check_form(setting, flag.kind == INERT_SWITCH)) return false;
    uint64_t number;
    return flag.kind != INERT_NUMBER || flag_parse_number(FLAG_KIND_INTX, setting.value, &number) ||
           flag_parse_number(FLAG_KIND_REAL, setting.value, &number) || improper(setting);
}

static bool refuse_unknown(Setting setting) {
    complaint_refuse("Unrecognized VM option '%s'", setting.text);
    for (const Flag *flag = flag_table; flag < flag_table + FLAG_COUNT; flag++) {
        if (strncasecmp(flag->name, setting.text, setting.name_length) != 0 || flag->name[setting.name_length])
            continue;
        if (flag->traits & FLAG_PERMGEN) return complaint_refuse("It needs -XX:SpillwayMemoryModel=jdk6 or jdk7.");
        bool is_switch = flag->kind == FLAG_KIND_BOOL;
        return complaint_refuse("Did you mean '%s%s%s'?", is_switch ? "(+/-)" : "", flag->name,
                                is_switch ? "" : "=<value>");
    }
    return false;
}

bool flag_arguments_apply(const char *text) {
    Setting setting = {.sign = text[0] == '+' || text[0] == '-' ? text[0] : 0};
    setting.text = text + (setting.sign != 0);
    setting.name_length = strcspn(setting.text, "=");
    if (setting.text[setting.name_length]) setting.value = setting.text + setting.name_length + 1;
    Flag *flag = flag_find(setting.text, setting.name_length);
    if (flag) return set_flag(flag, setting);
    InertFlag inert;
    if (inert_flag_find(setting.text, setting.name_length, &inert)) return check_inert(inert, setting);
    return FLAG(IgnoreUnrecognizedVMOptions) || refuse_unknown(setting);
}
