/* view.c: what several views need is worked out once. */
#include "reports/view.h"

View view_of(Pool *scratch, const Results *results, const char *folder) {
    return (View){.results = results,
                  .folder = folder,
                  .grid = grid_of(scratch, results),
                  .by_test = coverage_by_test(scratch, results->coverage),
                  .by_source = coverage_by_source(scratch, results->coverage),
                  .scratch = scratch};
}

const char *view_coverage_totals(const View *view) {
    CoverageTotals totals = coverage_totals(&view->by_source);
    return view->by_source.records.count ? coverage_describe(view->scratch, &totals) : NULL;
}
