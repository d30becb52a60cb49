/* github.c: workflow commands that make GitHub Actions show each failure at its line in the case file. */
#include "reports/describe.h"
#include "reports/text.h"
#include "reports/view.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static TextEscapes message_escapes = {['%'] = "%25", ['\n'] = "%0A"};
static TextEscapes property_escapes = {['%'] = "%25", [':'] = "%3A", [','] = "%2C"};

/* GitHub wants a path from the root of the checkout, whatever folder the step runs in. */
static const char *path_in_workspace(Pool *pool, const char *file) {
    const char *workspace = getenv("GITHUB_WORKSPACE");
    char *root = workspace ? pool_require_if_short(realpath(workspace, NULL)) : NULL;
    char *absolute = pool_require_if_short(realpath(file, NULL));
    size_t length = root ? strlen(root) : 0;
    if (root && absolute && strncmp(absolute, root, length) == 0 && absolute[length] == '/')
        file = pool_copy(pool, absolute + length + 1);
    free(root);
    free(absolute);
    return file;
}

static void put_annotation(FILE *stream, const View *view, const CaseReport *report) {
    fputs("::error file=", stream);
    text_put(stream, path_in_workspace(view->scratch, report->file), TEXT_LINE, property_escapes);
    if (report->line > 0) fprintf(stream, ",line=%" PRId64, report->line);
    fputs(",title=", stream);
    text_put(stream, describe_name(view->scratch, report, view->grid.vms.count > 1), TEXT_LINE, property_escapes);
    fputs("::", stream);
    text_put(stream, describe_case_text(view->scratch, report, view->folder), TEXT_BLOCK, message_escapes);
    fputc('\n', stream);
}

void github_write_annotations(FILE *stream, const View *view) {
    FOR_EACH (report, view->results->cases)
        if (results_is_failure(report->status)) put_annotation(stream, view, report);
    if (view->results->incomplete) fprintf(stream, "::error::%s\n", describe_incomplete(view->scratch, view->results));
}
