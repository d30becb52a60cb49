/* check.h: cmocka with the headers that it needs, and assertions on text. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

static inline void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part)) fail_msg("expected to find\n%s\nin\n%s", part, text ? text : "NULL");
}

static inline void assert_lacks(const char *text, const char *part) {
    if (strstr(text, part)) fail_msg("did not expect to find\n%s\nin\n%s", part, text);
}
