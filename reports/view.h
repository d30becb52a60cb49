/* view.h: the views of the result model. Each writes one whole document; reports.c lists their files. */
#pragma once

#include "reports/coverage.h"
#include "reports/grid.h"
#include "reports/results.h"

#include <stdio.h>

typedef struct {
    const Results *results;
    const char *folder; /* where the outputs of the cases are */
    Grid grid;
    Coverage by_test, by_source;
    Pool *scratch;
} View;

View view_of(Pool *scratch, const Results *results, const char *folder);
const char *view_coverage_totals(const View *view); /* in words; NULL if there is no coverage */

void junit_write(FILE *stream, const View *view);
void html_write(FILE *stream, const View *view);
void tap_write(FILE *stream, const View *view);
void markdown_write(FILE *stream, const View *view);
void github_write_annotations(FILE *stream, const View *view);
