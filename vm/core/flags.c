#include "vm/core/flags.h"

#include "vm/core/options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define AS_FLAG(id, flag_kind, value, low, high, flag_traits) \
    {.name = #id,                                             \
     .number = value,                                         \
     .least = low,                                            \
     .greatest = high,                                        \
     .kind = FLAG_KIND_##flag_kind,                           \
     .traits = flag_traits},
Flag flag_table[FLAG_COUNT] = {FLAGS(AS_FLAG)};

static const char *const kind_names[] = {"bool", "intx", "uintx", "size_t", "double", "ccstr"};

static bool exists(const Flag *flag) {
    return !(flag->traits & FLAG_PERMGEN) || options.memory_model != MEMORY_MODEL_CURRENT;
}

Flag *flag_find(const char *name, size_t length) {
    for (Flag *flag = flag_table; flag < flag_table + FLAG_COUNT; flag++)
        if (strncmp(flag->name, name, length) == 0 && !flag->name[length]) return exists(flag) ? flag : NULL;
    return NULL;
}

bool flag_parse_size(const char *text, uint64_t *size) {
    if (!isdigit((unsigned char)text[0])) return false;
    char *end;
    errno = 0;
    *size = strtoull(text, &end, strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
    if (errno) return false;
    if (!*end) return true;
    static const char units[] = "kmgt";
    const char *unit = strchr(units, tolower((unsigned char)*end));
    return unit && !end[1] && !__builtin_mul_overflow(*size, KIB << 10 * (unit - units), size);
}

bool flag_parse_number(FlagKind kind, const char *text, uint64_t *number) {
    if (kind == FLAG_KIND_REAL) {
        char *end;
        double real = strtod(text, &end);
        if (end == text || *end || !(real >= 0 && real < INT32_MAX)) return false;
        *number = (uint64_t)(real * FLAG_REAL_SCALE);
        return true;
    }
    bool negative = kind == FLAG_KIND_INTX && text[0] == '-';
    if (!flag_parse_size(text + negative, number)) return false;
    if (negative) *number = -*number;
    return true;
}

static char *format_number(FlagKind kind, uint64_t number) {
    switch (kind) {
    case FLAG_KIND_BOOL: return checked_strdup(number ? "true" : "false");
    case FLAG_KIND_INTX: return checked_format("%" PRId64, (int64_t)number);
    case FLAG_KIND_REAL: return checked_format("%f", (double)number / FLAG_REAL_SCALE);
    default: return checked_format("%" PRIu64, number);
    }
}

char *flag_range_error(const Flag *flag, uint64_t number) {
    uint64_t scale = flag->kind == FLAG_KIND_REAL ? FLAG_REAL_SCALE : 1;
    uint64_t least = flag->least * scale, greatest = flag->greatest * scale;
    if (number - least <= greatest - least) return NULL; /* right for signed ranges too */
    AUTO_FREE char *value = format_number(flag->kind, number);
    AUTO_FREE char *low = format_number(flag->kind, least);
    AUTO_FREE char *high = format_number(flag->kind, greatest);
    return checked_format("%s %s=%s is outside the allowed range [ %s ... %s ]", kind_names[flag->kind], flag->name,
                          value, low, high);
}

static void set_origin(Flag *flag, FlagOrigin origin) {
    flag->origin = origin;
    flag->given |= origin == FLAG_BY_COMMAND_LINE;
}

void flag_set(Flag *flag, uint64_t number, FlagOrigin origin) {
    if (flag->traits & FLAG_FIXED && number != flag->number) return;
    if (origin == FLAG_BY_ERGONOMICS && number == flag->number) return;
    flag->number = number;
    set_origin(flag, origin);
}

void flag_set_text(Flag *flag, const char *text, FlagOrigin origin) {
    AUTO_FREE char *old = flag->text;
    flag->text = old && flag->traits & FLAG_ACCUMULATES ? checked_format("%s\n%s", old, text) : checked_strdup(text);
    set_origin(flag, origin);
}

static char *format_value(const Flag *flag) {
    if (flag->kind == FLAG_KIND_TEXT) return checked_strdup(flag->text ? flag->text : "");
    return format_number(flag->kind, flag->number);
}

void flag_print_changed(FILE *out) {
    for (const Flag *flag = flag_table; flag < flag_table + FLAG_COUNT; flag++) {
        if (flag->origin == FLAG_BY_DEFAULT) continue;
        AUTO_FREE char *value = format_value(flag);
        if (flag->kind == FLAG_KIND_BOOL)
            fprintf(out, "-XX:%c%s ", flag->number ? '+' : '-', flag->name);
        else
            fprintf(out, "-XX:%s=%s ", flag->name, value);
    }
    fputc('\n', out);
}

void flag_print_all(FILE *out) {
    static const char *const origins[] = {"default", "command line", "management", "ergonomic"};
    fputs("[Global flags]\n", out);
    for (const Flag *flag = flag_table; flag < flag_table + FLAG_COUNT; flag++) {
        if (!exists(flag)) continue;
        AUTO_FREE char *value = format_value(flag);
        fprintf(out, "%9s %-40s = %-30s %20s {%s}\n", kind_names[flag->kind], flag->name, value,
                flag->traits & FLAG_MANAGEABLE ? "{manageable}" : "{product}", origins[flag->origin]);
    }
}

void flag_print_requested(void) {
    if (FLAG(PrintCommandLineFlags)) flag_print_changed(stdout);
    if (FLAG(PrintFlagsFinal)) flag_print_all(stdout);
    fflush(stdout);
}
