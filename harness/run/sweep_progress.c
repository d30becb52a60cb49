#include "harness/run/sweep_progress.h"

#include "faults/sweep/protocol.h"
#include "harness/support/disk.h"
#include "harness/support/place.h"
#include "harness/support/units.h"
#include "reports/text.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

enum { BAR_WIDTH = 20, REDRAW_MICROSECONDS = 50000 };

struct SweepBar {
    const char *file;
    double budget, start, first_point;
    pthread_t painter;
    atomic_bool stopping;
};

static SweepProgress read_total(Pool *pool, const SweepBar *bar) {
    Bytes lanes = disk_read(pool, bar->file, SIZE_MAX);
    SweepProgress total = {0};
    for (size_t i = 0; lanes.data && i < lanes.length / sizeof total; i++) {
        const SweepProgress *lane = (const SweepProgress *)lanes.data + i;
        total =
            (SweepProgress){total.points + lane->points, total.tried + lane->tried, total.findings + lane->findings};
    }
    return total;
}

static void paint(Pool *pool, SweepBar *bar) {
    SweepProgress total = read_total(pool, bar);
    double now = units_now();
    if (!total.tried || !total.points) {
        bar->first_point = now;
        fputs(ERASE_LINE "finding the points", stderr);
        return;
    }
    double left = (now - bar->first_point) / (double)total.tried * (double)(total.points - total.tried);
    double budget_left = bar->start + bar->budget - now;
    if (bar->budget && left > budget_left) left = budget_left > 0 ? budget_left : 0;
    int filled = (int)(BAR_WIDTH * (now - bar->start) / (now - bar->start + left));
    fprintf(stderr, ERASE_LINE "[%-*.*s] %s of %s, %s with findings, %.0f s left", BAR_WIDTH, filled,
            "====================", text_number(pool, total.tried), text_count(pool, total.points, "point"),
            text_number(pool, total.findings), left);
}

static void *keep_painting(void *context) {
    SweepBar *bar = context;
    while (!bar->stopping) {
        Pool pool = {0};
        paint(&pool, bar);
        pool_free(&pool);
        usleep(REDRAW_MICROSECONDS);
    }
    fputs(ERASE_LINE, stderr);
    return NULL;
}

SweepBar *sweep_progress_start(Pool *pool, int lanes, double budget) {
    if (!isatty(STDERR_FILENO)) return NULL;
    SweepBar *bar = POOL_NEW(pool, SweepBar);
    *bar = (SweepBar){disk_join(pool, place_temporary(), "sweep-progress"), budget, .start = units_now()};
    size_t bytes = lanes * sizeof(SweepProgress);
    if (!disk_write(bar->file, pool_alloc(pool, bytes), bytes)) return NULL;
    return pthread_create(&bar->painter, NULL, keep_painting, bar) == 0 ? bar : NULL;
}

const char *sweep_progress_file(const SweepBar *bar) { return bar ? bar->file : NULL; }

void sweep_progress_stop(SweepBar *bar) {
    if (!bar) return;
    bar->stopping = true;
    pthread_join(bar->painter, NULL);
}
