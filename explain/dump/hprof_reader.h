/* hprof_reader.h: what the hprof_*.c files share.
 * A dump is read twice, because a record may refer to any other. The first pass learns names, stack traces, classes
 * and addresses; the second learns the objects and the roots. */
#pragma once

#include "explain/dump/heap.h"
#include "explain/dump/hprof_stream.h"

#include <jansson.h>

typedef struct {
    Heap *heap;
    HprofStream stream;
    bool second_pass;
    TextList names;
    LIST(HeapTrace) traces; /* the first is empty */
    NumberMap name_numbers; /* these three give indexes into `names`, by id or by class serial number */
    NumberMap class_names, serial_names;
    NumberMap frame_sites, trace_numbers;
    json_t *site_numbers;
} HprofReader;

static inline const char *hprof_name(const HprofReader *reader, const NumberMap *table, uint64_t key) {
    return reader->names.items[number_map_get(table, key)];
}

static inline const HeapTrace *hprof_trace(const HprofReader *reader, uint32_t serial) {
    return &reader->traces.items[number_map_get(&reader->trace_numbers, serial)];
}

/* hprof_objects.c: one record inside a heap segment. */
void hprof_objects_read_record(HprofReader *reader);

/* hprof_types.c */
unsigned hprof_types_value_size(HprofReader *reader, unsigned tag);
void hprof_types_begin(HprofReader *reader);
void hprof_types_read_class(HprofReader *reader);
void hprof_types_link(HprofReader *reader);   /* after the first pass */
void hprof_types_finish(HprofReader *reader); /* after the second */
const char *hprof_types_source_name(Pool *pool, const char *internal);
