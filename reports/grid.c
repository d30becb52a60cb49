/* grid.c: groups the reports of one case. */
#include "reports/grid.h"

#include <jansson.h>
#include <string.h>

/* Numbers the distinct keys 0, 1, 2... as they are first seen. */
static size_t number_for(json_t *seen, const char *key) {
    if (!json_object_get(seen, key))
        json_object_set_new_nocheck(seen, key, json_integer((json_int_t)json_object_size(seen)));
    return json_integer_value(json_object_get(seen, key));
}

Grid grid_of(Pool *pool, const Results *results) {
    Grid grid = {0};
    json_t *vms = pool_require(json_object()), *rows = pool_require(json_object());
    json_t *repeats = pool_require(json_object());
    FOR_EACH (report, results->cases) {
        if (number_for(vms, report->vm) == grid.vms.count) *LIST_ADD(pool, grid.vms) = report->vm;
        /* A case that ran twice on one VM takes two rows, so that neither result hides the other. */
        const char *identity = results_case_identity(pool, report);
        json_int_t repeat = json_integer_value(json_object_get(repeats, identity));
        json_object_set_new_nocheck(repeats, identity, json_integer(repeat + 1));
        size_t row = number_for(
            rows, pool_format(pool, "%lld %zu %s%s", repeat, strlen(report->file), report->file, report->name));
        if (row == grid.rows.count) LIST_ADD(pool, grid.rows)->first = report;
        *LIST_ADD(pool, grid.rows.items[row].reports) = report;
    }
    json_decref(vms);
    json_decref(rows);
    json_decref(repeats);
    return grid;
}

const CaseReport *grid_cell(const GridRow *row, const char *vm) {
    FOR_EACH (report, row->reports)
        if (strcmp((*report)->vm, vm) == 0) return *report;
    return NULL;
}

bool grid_row_passed(const Grid *grid, const GridRow *row) {
    FOR_EACH (report, row->reports)
        if ((*report)->status != CASE_PASSED) return false;
    return row->reports.count == grid->vms.count;
}
