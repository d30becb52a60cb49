/* html.c: index.html, the report as a web page. */
#include "reports/describe.h"
#include "reports/html_data.h"
#include "reports/page.h"

PAGE_EMBED(html_body, "body.html");
PAGE_EMBED(html_style, "style.css");
PAGE_EMBED(html_plot_script, "plot.js");
PAGE_EMBED(html_source_script, "source.js");
PAGE_EMBED(html_case_script, "case.js");
PAGE_EMBED(html_page_script, "page.js");

void html_write(FILE *stream, const View *view) {
    const char *totals = describe_totals(view->scratch, view->results);
    page_begin(stream, totals, html_style);
    fprintf(stream, "<noscript><p>%s%s. The rest of this report needs scripts; summary.md does not.</p></noscript>\n%s",
            view->results->incomplete ? "Incomplete run. " : "", totals, html_body);
    json_t *data = html_data(view);
    page_end(stream, data,
             (const char *[]){html_plot_script, html_source_script, html_case_script, html_page_script, NULL});
    json_decref(data);
}
