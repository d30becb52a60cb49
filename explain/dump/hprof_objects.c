/* hprof_objects.c: the records inside a heap segment: roots, instances and arrays. */
#include "explain/dump/hprof_reader.h"

#include <string.h>

enum { RECORD_THREAD = 0x08, RECORD_CLASS = 0x20, RECORD_INSTANCE, RECORD_OBJECT_ARRAY, RECORD_PRIMITIVE_ARRAY };

static const size_t most_entries = UINT32_MAX / 4 * 3; /* indexes have 32 bits, and classes are linked last */

/* After a root's object come `ids` more ids, then `numbers` of 4 bytes: its thread, and its frame or its trace. */
static const struct {
    uint8_t tag;
    RootKind kind;
    unsigned ids, numbers;
} root_records[] = {
    {0xFF, ROOT_OTHER, 0, 0}, {0x01, ROOT_JNI, 1, 0},     {0x02, ROOT_LOCAL, 0, 2},
    {0x03, ROOT_LOCAL, 0, 2}, {0x04, ROOT_OTHER, 0, 1},   {0x05, ROOT_OTHER, 0, 0},
    {0x06, ROOT_OTHER, 0, 1}, {0x07, ROOT_MONITOR, 0, 0}, {RECORD_THREAD, ROOT_THREAD, 0, 2},
};

static void read_root(HprofReader *reader, unsigned tag) {
    Heap *heap = reader->heap;
    HprofStream *stream = &reader->stream;
    size_t row = 0, rows = sizeof root_records / sizeof *root_records;
    while (row < rows && root_records[row].tag != tag) row++;
    if (row == rows) {
        hprof_stream_damaged(stream, "a record has an unknown tag");
        return;
    }
    uint64_t id = hprof_stream_id(stream);
    hprof_stream_skip(stream, root_records[row].ids * stream->id_size);
    uint32_t numbers[2] = {0};
    for (unsigned i = 0; i < root_records[row].numbers; i++) numbers[i] = hprof_stream_number(stream, 4);
    if (!reader->second_pass) return;

    HeapRoot root = {root_records[row].kind, heap_find(heap, id), numbers[0], tag == RECORD_THREAD ? 0 : numbers[1]};
    if (root.object) *LIST_ADD(&heap->pool, heap->roots) = root;
    if (tag != RECORD_THREAD) return;
    *LIST_ADD(&heap->pool, heap->threads) = (HeapThread){root.object, hprof_trace(reader, numbers[1])};
    number_map_put(&heap->thread_numbers, root.thread, heap->threads.count);
}

/* The innermost frame that is the program's, or failing that the innermost. */
static uint32_t allocation_site(const Heap *heap, const HeapTrace *trace) {
    FOR_EACH (site, trace->frames)
        if (!heap_is_library_name(heap->sites.items[*site])) return *site;
    return trace->frames.items[0];
}

/* Reads an object's address and trace. Gives its entry, or NULL if its content is to be skipped. */
static HeapObject *begin_object(HprofReader *reader) {
    Heap *heap = reader->heap;
    uint64_t id = hprof_stream_id(&reader->stream);
    uint32_t serial = hprof_stream_number(&reader->stream, 4);
    if (heap->ids.count > most_entries || heap->slots.count > most_entries || heap->text.count > most_entries)
        hprof_stream_fail(&reader->stream, "the dump has over 3 billion objects or references");
    if (!reader->second_pass) {
        BULK_PUSH(heap->ids, id);
        return NULL;
    }
    Node node = heap_find(heap, id);
    HeapObject *object = &heap->objects[node];
    if (!node || object->type || object->number) return NULL; /* a repeat */
    const HeapTrace *trace = hprof_trace(reader, serial);
    if (trace->frames.count) {
        if (!heap->allocation_sites) heap->allocation_sites = BULK_NEW(uint32_t, heap->ids.count);
        heap->allocation_sites[node] = allocation_site(heap, trace);
        if (!heap->allocation_phases && heap->testimony.given)
            heap->allocation_phases = BULK_NEW(uint8_t, heap->ids.count);
        if (heap->allocation_phases) heap->allocation_phases[node] = trace->phase;
    }
    return object;
}

/* HotSpot may dump archived objects whose class it never loaded. They stay empty. */
static const HeapType *assign_type(Heap *heap, HeapObject *object, uint64_t class_id, TypeKind kind) {
    if (!object) return NULL;
    const HeapObject *class_object = &heap->objects[heap_find(heap, class_id)];
    if (class_object->type != TYPE_OF_CLASSES || heap->types.items[class_object->number].kind != kind) return NULL;
    object->type = class_object->number;
    object->first = heap->slots.count;
    return &heap->types.items[object->type];
}

static void end_slots(Heap *heap, HeapObject *object, const HeapType *type) {
    if (type->loader) BULK_PUSH(heap->slots, type->object);
    object->slot_count = heap->slots.count - object->first;
}

static void read_fields(HprofReader *reader, HeapObject *object, const HeapType *type) {
    Heap *heap = reader->heap;
    bool keeps_referent = type->library && strcmp(type->name, "java.lang.ref.Finalizer") == 0;
    for (; type; type = type->super) {
        FOR_EACH (field, type->fields) {
            uint64_t value = hprof_stream_number(&reader->stream, hprof_types_value_size(reader, field->tag));
            bool weak = field->role == FIELD_WEAK && !keeps_referent;
            if (field->tag == TAG_OBJECT)
                BULK_PUSH(heap->slots, weak ? 0 : heap_find(heap, value));
            else if (field->role == FIELD_KEPT)
                object->number = value;
        }
    }
}

static void read_instance(HprofReader *reader) {
    HprofStream *stream = &reader->stream;
    HeapObject *object = begin_object(reader);
    const HeapType *type = assign_type(reader->heap, object, hprof_stream_id(stream), KIND_INSTANCE);
    uint64_t length = hprof_stream_number(stream, 4), end = hprof_stream_offset(stream) + length;
    if (!type) {
        hprof_stream_skip(stream, length);
        return;
    }
    read_fields(reader, object, type);
    end_slots(reader->heap, object, type);
    if (hprof_stream_offset(stream) != end) hprof_stream_damaged(stream, "an object does not match its class");
}

static void read_object_array(HprofReader *reader) {
    Heap *heap = reader->heap;
    HprofStream *stream = &reader->stream;
    HeapObject *object = begin_object(reader);
    uint64_t length = hprof_stream_number(stream, 4);
    if (!assign_type(heap, object, hprof_stream_id(stream), KIND_OBJECT_ARRAY)) {
        hprof_stream_skip(stream, length * stream->id_size);
        return;
    }
    object->number = length;
    for (; length && !stream->problem; length--) {
        Node element = heap_find(heap, hprof_stream_id(stream));
        if (element) BULK_PUSH(heap->slots, element);
    }
    object->slot_count = heap->slots.count - object->first;
}

static void read_primitive_array(HprofReader *reader) {
    Heap *heap = reader->heap;
    HprofStream *stream = &reader->stream;
    HeapObject *object = begin_object(reader);
    uint64_t length = hprof_stream_number(stream, 4);
    unsigned tag = hprof_stream_number(stream, 1);
    uint64_t bytes = length * hprof_types_value_size(reader, tag);
    if (tag == TAG_OBJECT) hprof_stream_damaged(stream, "a primitive array holds objects");
    if (stream->problem) return;
    if (object) *object = (HeapObject){.type = tag, .number = length, .first = heap->text.count};
    if (!object || (tag != TAG_BYTE && tag != TAG_CHAR) || bytes > HEAP_LONGEST_TEXT) {
        hprof_stream_skip(stream, bytes);
        return;
    }
    const uint8_t *text = hprof_stream_bytes(stream, bytes); /* it may be the name of a thread or a loader */
    for (size_t i = 0; i < bytes; i++) BULK_PUSH(heap->text, text[i]);
}

void hprof_objects_read_record(HprofReader *reader) {
    unsigned tag = hprof_stream_number(&reader->stream, 1);
    switch (tag) {
    case RECORD_CLASS: hprof_types_read_class(reader); break;
    case RECORD_INSTANCE: read_instance(reader); break;
    case RECORD_OBJECT_ARRAY: read_object_array(reader); break;
    case RECORD_PRIMITIVE_ARRAY: read_primitive_array(reader); break;
    default: read_root(reader, tag);
    }
}
