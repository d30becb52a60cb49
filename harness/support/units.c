#include "harness/support/units.h"

#include "harness/support/str.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
    double factor;
    const char *const *spellings;
} Unit;

static const Unit size_units[] = {
    {1, WORDS("bytes", "byte", "b", "")},       {KIB, WORDS("KiB", "kb", "ki", "k")},
    {MIB, WORDS("MiB", "mb", "mi", "m")},       {GIB, WORDS("GiB", "gb", "gi", "g")},
    {KIB * GIB, WORDS("TiB", "tb", "ti", "t")},
};

static const Unit time_units[] = {
    {0.001, WORDS("ms")},
    {1, WORDS("", "s", "sec", "secs", "second", "seconds")},
    {60, WORDS("m", "min", "mins", "minute", "minutes")},
    {3600, WORDS("h", "hour", "hours")},
};

bool units_parse_integer(const char *text, int64_t least, int64_t most, int64_t *number) {
    char *end;
    errno = 0;
    int64_t value = strtoll(text, &end, 10);
    if (end == text || end[strspn(end, " ")] || errno || value < least || value > most) return false;
    *number = value;
    return true;
}

static bool spells(const Unit *unit, const char *text) {
    size_t length = strcspn(text, " ");
    if (text[length + strspn(text + length, " ")]) return false;
    for (const char *const *spelling = unit->spellings; *spelling; spelling++)
        if (strlen(*spelling) == length && strncasecmp(text, *spelling, length) == 0) return true;
    return false;
}

/* The amount in the base unit, or -1. */
static double parse_amount(const char *text, const Unit *units, size_t count) {
    text += strspn(text, " ");
    char *end;
    double number = strtod(text, &end);
    if (end == text || end != text + strspn(text, "0123456789.")) return -1;
    for (size_t i = 0; i < count; i++)
        if (spells(&units[i], end + strspn(end, " "))) return number * units[i].factor;
    return -1;
}

bool units_parse_size(const char *text, int64_t *bytes) {
    double amount = parse_amount(text, size_units, COUNT_OF(size_units));
    if (amount < 0 || amount > (double)(MIB * GIB)) return false;
    /* `1.024` may be a thousand bytes as some countries write it, and is never a fraction of one. */
    if (strchr(text, '.') && !strpbrk(text, "kKmMgGtT")) return false;
    *bytes = (int64_t)amount;
    return true;
}

bool units_parse_duration(const char *text, double *seconds) {
    double amount = parse_amount(text, time_units, COUNT_OF(time_units));
    if (amount <= 0 || amount > 366 * 24 * 3600) return false;
    *seconds = amount;
    return true;
}

double units_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
