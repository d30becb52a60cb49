#include "reports/lesson_page.h"

#include "reports/page.h"
#include "reports/pool.h"

PAGE_EMBED(lesson_style, "lesson.css");
PAGE_EMBED(lesson_map_script, "map.js");
PAGE_EMBED(lesson_script, "lesson.js");

char *lesson_page(const char *title, const json_t *data, size_t *length) {
    char *page = NULL;
    FILE *stream = pool_open_memstream(&page, length);
    page_begin(stream, title, lesson_style);
    fputs("<noscript><p>This page needs scripts; <code>spillway learn</code> does not.</p></noscript>\n"
          "<main id=\"lesson\"></main>\n",
          stream);
    page_end(stream, data, (const char *[]){lesson_map_script, lesson_script, NULL});
    fclose(stream);
    return page;
}
