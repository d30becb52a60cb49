/* units.h: counts, sizes and durations as people write them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define KIB (INT64_C(1) << 10)
#define MIB (INT64_C(1) << 20)
#define GIB (INT64_C(1) << 30)

/* A whole decimal number within the bounds. */
bool units_parse_integer(const char *text, int64_t least, int64_t most, int64_t *number);

/* `16m`, `16 MiB`, `1.5GB` or plain bytes, up to 1024 TiB. Every unit is a power of 1024. */
bool units_parse_size(const char *text, int64_t *bytes);

/* `500ms`, `30s`, `2 min`, `1h` or plain seconds; more than none, and up to a year. */
bool units_parse_duration(const char *text, double *seconds);

/* Seconds on a clock that never goes back. */
double units_now(void);
