/* html.c: index.html, one file that holds the page in html/ and its data as JSON.
 * The script puts every text into the page as a text node, and the page's policy forbids all network use. */
#include "reports/describe.h"
#include "reports/html_data.h"
#include "reports/text.h"

#include <stdlib.h>

#define EMBED(symbol, file)                                                                                   \
    __asm__(".pushsection .rodata\n" #symbol ": .incbin \"" HTML_FOLDER "/" file "\"\n.byte 0\n.popsection"); \
    extern const char symbol[] __attribute__((visibility("hidden")))

EMBED(html_body, "body.html");
EMBED(html_style, "style.css");
EMBED(html_dom_script, "dom.js");
EMBED(html_plot_script, "plot.js");
EMBED(html_source_script, "source.js");
EMBED(html_case_script, "case.js");
EMBED(html_page_script, "page.js");

static void put_data(FILE *stream, const View *view) {
    static TextEscapes no_tags = {['<'] = "\\u003c"}; /* in JSON it occurs only inside strings */
    json_t *data = html_data(view);
    char *text = pool_require(json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(6)));
    json_decref(data);
    fputs("<script type=\"application/json\" id=\"data\">", stream);
    text_put(stream, text, TEXT_DATA, no_tags);
    fputs("</script>\n", stream);
    free(text);
}

void html_write(FILE *stream, const View *view) {
    const char *totals = describe_totals(view->scratch, view->results);
    fprintf(stream,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<title>Spillway: %s</title>\n<style>\n%s</style>\n</head>\n<body>\n"
            "<noscript><p>%s%s. The rest of this report needs scripts; summary.md does not.</p></noscript>\n%s",
            totals, html_style, view->results->incomplete ? "Incomplete run. " : "", totals, html_body);
    put_data(stream, view);
    fprintf(stream, "<script>\n\"use strict\";\n%s%s%s%s%s</script>\n</body>\n</html>\n", html_dom_script,
            html_plot_script, html_source_script, html_case_script, html_page_script);
}
