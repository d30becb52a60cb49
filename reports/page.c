#include "reports/page.h"

#include "reports/text.h"

#include <stdlib.h>

PAGE_EMBED(page_theme, "theme.css");
PAGE_EMBED(page_dom_script, "dom.js");

void page_begin(FILE *stream, const char *title, const char *style) {
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
          "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>Spillway: ",
          stream);
    text_put(stream, title, TEXT_LINE, text_markup_escapes);
    fprintf(stream, "</title>\n<style>\n%s%s</style>\n</head>\n<body>\n", page_theme, style);
}

void page_end(FILE *stream, const json_t *data, const char *const *scripts) {
    static TextEscapes no_tags = {['<'] = "\\u003c"}; /* in JSON it occurs only inside strings */
    char *text = pool_require(json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(6)));
    fputs("<script type=\"application/json\" id=\"data\">", stream);
    text_put(stream, text, TEXT_DATA, no_tags);
    free(text);
    fprintf(stream, "</script>\n<script>\n\"use strict\";\n%s", page_dom_script);
    while (*scripts) fputs(*scripts++, stream);
    fputs("</script>\n</body>\n</html>\n", stream);
}
