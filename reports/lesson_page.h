/* lesson_page.h: a lesson, or an index of lessons, as a web page. html/lesson.js says what the data holds. */
#pragma once

#include <jansson.h>

/* For the caller to free. */
char *lesson_page(const char *title, const json_t *data, size_t *length);
