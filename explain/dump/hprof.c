/* hprof.c: the header and the top-level records of a dump. */
#include "explain/dump/hprof.h"

#include "explain/dump/hprof_reader.h"

enum {
    RECORD_NAME = 0x01,
    RECORD_LOAD_CLASS = 0x02,
    RECORD_FRAME = 0x04,
    RECORD_TRACE = 0x05,
    RECORD_HEAP = 0x0C,
    RECORD_HEAP_SEGMENT = 0x1C,
    RECORD_HEAP_END = 0x2C,
    RECORD_TESTIMONY = 0x53, /* Spillway's own */
    SITE_TRACES = 1 << 30,   /* a trace's serial number above this stands for a site of the testimony and a phase */
    LONGEST_NAME = 1000,     /* longer ones are constants, and name nothing */
};

static void read_header(HprofStream *stream) {
    static const char magic[] = "JAVA PROFILE 1.0.";
    if (hprof_stream_at_end(stream)) hprof_stream_fail(stream, "the file is empty");
    for (const char *expected = magic; *expected; expected++)
        if (hprof_stream_number(stream, 1) != (uint64_t)*expected)
            hprof_stream_fail(stream, "this is not an HPROF heap dump: it does not start with `JAVA PROFILE 1.0.`");
    uint64_t version = hprof_stream_number(stream, 2) >> 8;
    if (version != '1' && version != '2')
        hprof_stream_fail(stream, "only HPROF 1.0.1 and 1.0.2 are read, as HotSpot writes them");
    uint64_t id_size = hprof_stream_number(stream, 4);
    if (id_size != 4 && id_size != 8) hprof_stream_damaged(stream, "addresses have neither 4 nor 8 bytes");
    stream->id_size = id_size == 4 ? 4 : 8;
    hprof_stream_skip(stream, 8); /* the time */
}

static uint32_t add_name(HprofReader *reader, const char *name) {
    *LIST_ADD(&reader->heap->pool, reader->names) = name;
    return reader->names.count - 1;
}

static void read_name(HprofReader *reader, uint32_t length) {
    uint64_t id = hprof_stream_id(&reader->stream);
    length -= reader->stream.id_size;
    if (length > LONGEST_NAME) return;
    const char *name = pool_copy_bytes(&reader->heap->pool, hprof_stream_bytes(&reader->stream, length), length);
    number_map_put(&reader->name_numbers, id, add_name(reader, name));
}

static void read_load_class(HprofReader *reader) {
    HprofStream *stream = &reader->stream;
    uint32_t serial = hprof_stream_number(stream, 4);
    uint64_t id = hprof_stream_id(stream);
    hprof_stream_skip(stream, 4);
    const char *internal = hprof_name(reader, &reader->name_numbers, hprof_stream_id(stream));
    uint32_t name = add_name(reader, hprof_types_source_name(&reader->heap->pool, internal));
    number_map_put(&reader->class_names, id, name);
    number_map_put(&reader->serial_names, serial, name);
}

static uint32_t site_number(HprofReader *reader, const char *site) {
    Heap *heap = reader->heap;
    if (!json_object_get(reader->site_numbers, site)) {
        json_object_set_new_nocheck(reader->site_numbers, site, json_integer((json_int_t)heap->sites.count));
        *LIST_ADD(&heap->pool, heap->sites) = site;
    }
    return json_integer_value(json_object_get(reader->site_numbers, site));
}

static void read_frame(HprofReader *reader) {
    enum { LINE_OF_NATIVE_METHODS = -3 };
    HprofStream *stream = &reader->stream;
    Pool *pool = &reader->heap->pool;
    uint64_t id = hprof_stream_id(stream);
    const char *method = hprof_name(reader, &reader->name_numbers, hprof_stream_id(stream));
    hprof_stream_id(stream); /* the descriptor */
    const char *file = hprof_name(reader, &reader->name_numbers, hprof_stream_id(stream));
    const char *owner = hprof_name(reader, &reader->serial_names, hprof_stream_number(stream, 4));
    int32_t line = (int32_t)hprof_stream_number(stream, 4);
    const char *place = line > 0                         ? pool_format(pool, "%s:%d", file, line)
                        : line == LINE_OF_NATIVE_METHODS ? "Native Method"
                                                         : file;
    number_map_put(&reader->frame_sites, id, site_number(reader, pool_format(pool, "%s.%s(%s)", owner, method, place)));
}

static void read_trace(HprofReader *reader) {
    HprofStream *stream = &reader->stream;
    number_map_put(&reader->trace_numbers, hprof_stream_number(stream, 4), reader->traces.count);
    hprof_stream_skip(stream, 4); /* the thread */
    HeapTrace *trace = LIST_ADD(&reader->heap->pool, reader->traces);
    for (uint32_t left = hprof_stream_number(stream, 4); left && !stream->problem; left--)
        *LIST_ADD(&reader->heap->pool, trace->frames) = number_map_get(&reader->frame_sites, hprof_stream_id(stream));
}

static void read_testimony(HprofReader *reader, uint32_t length) {
    Heap *heap = reader->heap;
    LIST(char) text = {0};
    for (; length && !reader->stream.problem; length--) BULK_PUSH(text, (char)hprof_stream_number(&reader->stream, 1));
    if (!testimony_parse(&heap->pool, text.items, text.count, &heap->testimony))
        hprof_stream_damaged(&reader->stream, "Spillway's own record cannot be read");
    free(text.items);
    for (size_t i = 0; i < heap->testimony.sites.count; i++) {
        HeapTrace trace = {0};
        *LIST_ADD(&heap->pool, trace.frames) = site_number(reader, heap->testimony.sites.items[i]);
        for (trace.phase = 0; trace.phase < HEAP_PHASES; trace.phase++) {
            number_map_put(&reader->trace_numbers, SITE_TRACES + (i + 1) * HEAP_PHASES + trace.phase,
                           reader->traces.count);
            *LIST_ADD(&heap->pool, reader->traces) = trace;
        }
    }
}

static void read_record(HprofReader *reader, unsigned tag, uint32_t length) {
    HprofStream *stream = &reader->stream;
    uint64_t end = hprof_stream_offset(stream) + length;
    if (tag == RECORD_HEAP || tag == RECORD_HEAP_SEGMENT) {
        while (!stream->problem && hprof_stream_offset(stream) < end) hprof_objects_read_record(reader);
    } else if (!reader->second_pass) {
        if (tag == RECORD_NAME) read_name(reader, length);
        if (tag == RECORD_LOAD_CLASS) read_load_class(reader);
        if (tag == RECORD_FRAME) read_frame(reader);
        if (tag == RECORD_TRACE) read_trace(reader);
        if (tag == RECORD_TESTIMONY) read_testimony(reader, length);
    }
    if (hprof_stream_offset(stream) > end)
        hprof_stream_damaged(stream, "a record is longer than it says");
    else
        hprof_stream_skip(stream, end - hprof_stream_offset(stream));
}

static void read_pass(HprofReader *reader) {
    HprofStream *stream = &reader->stream;
    bool whole = false;
    read_header(stream);
    while (!hprof_stream_at_end(stream)) {
        unsigned tag = hprof_stream_number(stream, 1);
        hprof_stream_skip(stream, 4); /* the time */
        read_record(reader, tag, hprof_stream_number(stream, 4));
        whole |= tag == RECORD_HEAP || tag == RECORD_HEAP_END;
    }
    if (!whole) hprof_stream_truncated(stream);
}

static void read_both_passes(HprofReader *reader) {
    read_pass(reader);
    if (reader->stream.problem) return;
    heap_number_objects(reader->heap);
    hprof_types_link(reader);
    hprof_stream_rewind(&reader->stream);
    reader->second_pass = true;
    read_pass(reader);
    if (!reader->stream.problem) hprof_types_finish(reader);
}

const char *hprof_read(Heap *heap, const char *path) {
    HprofReader reader = {
        .heap = heap, .stream = hprof_stream_open(&heap->pool, path), .site_numbers = pool_require(json_object())};
    add_name(&reader, "?");
    site_number(&reader, "an unknown place");
    LIST_ADD(&heap->pool, reader.traces);
    BULK_PUSH(heap->ids, 0);
    hprof_types_begin(&reader);

    read_both_passes(&reader);

    hprof_stream_close(&reader.stream);
    number_map_free(&reader.name_numbers);
    number_map_free(&reader.class_names);
    number_map_free(&reader.serial_names);
    number_map_free(&reader.frame_sites);
    number_map_free(&reader.trace_numbers);
    json_decref(reader.site_numbers);
    return reader.stream.problem;
}
