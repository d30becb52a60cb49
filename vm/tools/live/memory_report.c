#include "vm/tools/live/memory_report.h"

#include "vm/base/vec.h"
#include "vm/loader/module.h"
#include "vm/loader/module_describe.h"
#include "vm/memory/heap.h"
#include "vm/memory/pools.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const Class *klass;
    size_t instances, bytes;
} Row;

typedef struct {
    VEC(Row) rows;
    Map row_numbers; /* by class, from 1 */
} Histogram;

static bool count_object(Object *object, void *context) {
    Histogram *histogram = context;
    uintptr_t number = (uintptr_t)map_get(&histogram->row_numbers, object->klass);
    if (!number) {
        VEC_PUSH(histogram->rows, (Row){.klass = object_class(object)});
        number = histogram->rows.count;
        map_put(&histogram->row_numbers, object->klass, (void *)number);
    }
    histogram->rows.items[number - 1].instances++;
    histogram->rows.items[number - 1].bytes += object_bytes(object);
    return true;
}

static int by_bytes_then_name(const void *left, const void *right) {
    const Row *a = left, *b = right;
    return a->bytes != b->bytes ? (a->bytes < b->bytes ? 1 : -1) : strcmp(a->klass->name->text, b->klass->name->text);
}

static void print_row(FILE *out, size_t rank, const Row *row) {
    AUTO_FREE char *name = class_external_name(row->klass);
    const Module *module = module_of_class(row->klass);
    fprintf(out, "%4zu: %13zu %14zu  %s", rank, row->instances, row->bytes, name);
    if (module->name) fprintf(out, " (%s%s%s)", module->name->text, module->version ? "@" : "", module->version ?: "");
    fputc('\n', out);
}

void memory_report_histogram(FILE *out) {
    Histogram histogram = {0};
    heap_walk(count_object, &histogram);
    qsort(histogram.rows.items, histogram.rows.count, sizeof(Row), by_bytes_then_name);
    fputs(" num     #instances         #bytes  class name "
          "(module)\n-------------------------------------------------------\n",
          out);
    Row total = {0};
    FOR_EACH (row, histogram.rows) {
        print_row(out, row - histogram.rows.items + 1, row);
        total.instances += row->instances;
        total.bytes += row->bytes;
    }
    fprintf(out, "Total %13zu %14zu\n", total.instances, total.bytes);
    VEC_FREE(histogram.rows);
    map_free(&histogram.row_numbers);
}

static void print_pool(FILE *out, PoolId pool) {
    PoolUsage usage = pool_usage(pool);
    fprintf(out, "%s: %" PRId64 "K used, %" PRId64 "K committed, ", pool_name(pool), usage.used / 1024,
            usage.committed / 1024);
    if (usage.max < 0)
        fputs("unlimited\n", out);
    else
        fprintf(out, "%" PRId64 "K at most\n", usage.max / 1024);
}

void memory_report_metaspace(FILE *out) {
    size_t loader_count = 0, total_classes = 0;
    fputs("  classes        bytes  loader\n", out);
    for (const Loader *loader = loaders; loader; loader = loader->next) {
        size_t classes = 0;
        for (const Class *klass = loader->classes; klass; klass = klass->next) classes++;
        if (!classes) continue;
        AUTO_FREE char *name = module_describe_loader(loader->classes->loader);
        fprintf(out, "%9zu %12zu  %s%s\n", classes, loader->metaspace_bytes,
                loader->holds_one_hidden_class ? "a hidden class of " : "", name);
        loader_count++;
        total_classes += classes;
    }
    fprintf(out, "\nTotal Usage - %zu loaders, %zu classes:\n", loader_count, total_classes);
    for (PoolId pool = 0; pool < pool_count(); pool++)
        if (!pool_is_heap(pool)) print_pool(out, pool);
}
