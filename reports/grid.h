/* grid.h: results arranged with a row for each case and a column for each VM, both in order of appearance. */
#pragma once

#include "reports/results.h"

typedef struct {
    const CaseReport *first;
    LIST(const CaseReport *) reports;
} GridRow;

typedef struct {
    TextList vms;
    LIST(GridRow) rows;
} Grid;

Grid grid_of(Pool *pool, const Results *results);
const CaseReport *grid_cell(const GridRow *row, const char *vm); /* NULL if the case did not run there */
bool grid_row_passed(const Grid *grid, const GridRow *row);      /* on every VM */
