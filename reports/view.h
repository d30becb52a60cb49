/* view.h: the views of the result model. Each writes one whole document; reports.c lists their files. */
#pragma once

#include "reports/grid.h"
#include "reports/results.h"

#include <stdio.h>

typedef struct {
    const Results *results;
    const char *folder; /* where the outputs of the cases are */
    Grid grid;
    Pool *scratch;
} View;

void junit_write(FILE *stream, const View *view);
void tap_write(FILE *stream, const View *view);
void markdown_write(FILE *stream, const View *view);
void github_write_annotations(FILE *stream, const View *view);
