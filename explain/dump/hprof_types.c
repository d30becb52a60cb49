/* hprof_types.c: classes: their names, fields, sizes and loaders. */
#include "explain/dump/hprof_reader.h"

#include <ctype.h>
#include <string.h>

enum { DEEPEST_INHERITANCE = 1000 };

static const struct {
    const char *name;
    char letter;
    unsigned bytes;
} primitives[TAG_COUNT] = {
    [TAG_BOOLEAN] = {"boolean", 'Z', 1}, [TAG_CHAR] = {"char", 'C', 2}, [TAG_FLOAT] = {"float", 'F', 4},
    [TAG_DOUBLE] = {"double", 'D', 8},   [TAG_BYTE] = {"byte", 'B', 1}, [TAG_SHORT] = {"short", 'S', 2},
    [TAG_INT] = {"int", 'I', 4},         [TAG_LONG] = {"long", 'J', 8},
};

/* The fields that mean more than their type says. `discovered` chains references for the collector. */
static const struct {
    const char *owner, *field;
    FieldRole role;
} roles[] = {
    {"java.lang.ref.Reference", "referent", FIELD_WEAK},
    {"java.lang.ref.Reference", "discovered", FIELD_WEAK},
    {"java.lang.String", "coder", FIELD_KEPT},
    {"java.nio.Buffer", "capacity", FIELD_KEPT},
};

static const char *const permanent_loaders[] = {
    "jdk.internal.loader.ClassLoaders$AppClassLoader",
    "jdk.internal.loader.ClassLoaders$PlatformClassLoader",
    "sun.misc.Launcher$AppClassLoader",
    "sun.misc.Launcher$ExtClassLoader",
};

unsigned hprof_types_value_size(HprofReader *reader, unsigned tag) {
    if (tag == TAG_OBJECT) return reader->stream.id_size;
    if (tag < TAG_COUNT && primitives[tag].bytes) return primitives[tag].bytes;
    hprof_stream_damaged(&reader->stream, "a value has an unknown type");
    return 0;
}

const char *hprof_types_source_name(Pool *pool, const char *internal) {
    size_t dimensions = strspn(internal, "[");
    const char *element = internal + dimensions;
    if (dimensions && *element == 'L')
        element = pool_copy_bytes(pool, element + 1, strcspn(element + 1, ";"));
    else if (dimensions)
        for (unsigned tag = TAG_BOOLEAN; tag < TAG_COUNT; tag++)
            if (internal[dimensions] == primitives[tag].letter) element = primitives[tag].name;
    const char *address = strstr(element, "+0x"); /* of a hidden class */
    size_t length = address ? (size_t)(address - element) : strlen(element);
    char *name = memcpy(pool_alloc(pool, length + 2 * dimensions + 1), element, length);
    for (char *slash = name; (slash = strchr(slash, '/'));) *slash = isdigit((unsigned char)slash[1]) ? '_' : '.';
    for (char *end = name + length; dimensions--;) end = stpcpy(end, "[]");
    return name;
}

static HeapType *add_type(Heap *heap, const char *name, TypeKind kind) {
    HeapType *type = LIST_ADD(&heap->pool, heap->types);
    const char *dot = strrchr(name, '.');
    *type = (HeapType){
        .name = name, .simple_name = dot ? dot + 1 : name, .kind = kind, .library = heap_is_library_name(name)};
    return type;
}

void hprof_types_begin(HprofReader *reader) {
    Heap *heap = reader->heap;
    for (unsigned tag = 0; tag < TAG_COUNT; tag++) {
        bool array = primitives[tag].bytes;
        HeapType *type =
            array ? add_type(heap, pool_format(&heap->pool, "%s[]", primitives[tag].name), KIND_PRIMITIVE_ARRAY)
                  : add_type(heap, "Class", KIND_CLASS);
        type->bytes = primitives[tag].bytes;
        type->library = type->permanent = true;
    }
}

static HeapField read_field(HprofReader *reader, const char *name, bool with_value) {
    HeapField field = {.name = name, .tag = hprof_stream_number(&reader->stream, 1)};
    unsigned size = hprof_types_value_size(reader, field.tag);
    if (with_value) field.value = hprof_stream_number(&reader->stream, size);
    return field;
}

static const char *read_field_name(HprofReader *reader) {
    return hprof_name(reader, &reader->name_numbers, hprof_stream_id(&reader->stream));
}

static FieldRole role_of(const HeapType *owner, const HeapField *field) {
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++)
        if (strcmp(owner->name, roles[i].owner) == 0 && strcmp(field->name, roles[i].field) == 0) return roles[i].role;
    return FIELD_PLAIN;
}

static void read_members(HprofReader *reader, Pool *pool, HeapType *type) {
    static const char *const links[] = {"<super>", "<loader>", "<signers>", "<protection domain>"};
    HprofStream *stream = &reader->stream;
    for (size_t i = 0; i < sizeof links / sizeof *links; i++)
        *LIST_ADD(pool, type->statics) =
            (HeapField){.name = links[i], .tag = TAG_OBJECT, .value = hprof_stream_id(stream)};
    type->super_id = type->statics.items[0].value;
    type->loader_id = type->statics.items[1].value;
    hprof_stream_skip(stream, 2 * stream->id_size + 4); /* two reserved words, and a size in the dump's own terms */
    for (unsigned left = hprof_stream_number(stream, 2); left && !stream->problem; left--) {
        hprof_stream_skip(stream, 2);
        *LIST_ADD(pool, type->statics) = read_field(reader, "<constant>", true);
    }
    for (unsigned left = hprof_stream_number(stream, 2); left && !stream->problem; left--)
        *LIST_ADD(pool, type->statics) = read_field(reader, read_field_name(reader), true);
    for (unsigned left = hprof_stream_number(stream, 2); left && !stream->problem; left--) {
        HeapField *field = LIST_ADD(pool, type->fields);
        *field = read_field(reader, read_field_name(reader), false);
        field->role = role_of(type, field);
    }
}

void hprof_types_read_class(HprofReader *reader) {
    Heap *heap = reader->heap;
    uint64_t id = hprof_stream_id(&reader->stream);
    hprof_stream_skip(&reader->stream, 4);
    const char *name = hprof_name(reader, &reader->class_names, id);
    if (reader->second_pass) {
        Pool scratch = {0};
        read_members(reader, &scratch, &(HeapType){.name = name});
        pool_free(&scratch);
        return;
    }
    if (heap->types.count == HEAP_MOST_TYPES) hprof_stream_fail(&reader->stream, "the dump has over 4 million classes");
    HeapType *type = add_type(heap, name, strchr(name, '[') ? KIND_OBJECT_ARRAY : KIND_INSTANCE);
    type->id = id;
    read_members(reader, &heap->pool, type);
    BULK_PUSH(heap->ids, id);
}

/* The JVM's own figures for its layout are in the dump, as constants of Unsafe. */
static unsigned layout_constant(const Heap *heap, const char *name, unsigned otherwise) {
    static const char *const unsafe[] = {"jdk.internal.misc.Unsafe", "sun.misc.Unsafe", NULL};
    const HeapField *field = heap_static(heap, unsafe, name);
    return field && field->value >= 4 && field->value <= 32 ? field->value : otherwise;
}

static void measure(HprofReader *reader, HeapType *type, unsigned reference_bytes) {
    unsigned depth = 0;
    for (const HeapType *level = type; level && !reader->stream.problem; level = level->super) {
        if (++depth > DEEPEST_INHERITANCE) hprof_stream_damaged(&reader->stream, "a class is its own superclass");
        FOR_EACH (field, level->fields)
            type->bytes += field->tag == TAG_OBJECT ? reference_bytes : primitives[field->tag].bytes;
    }
    if (type->kind == KIND_OBJECT_ARRAY) type->bytes = reference_bytes;
}

void hprof_types_link(HprofReader *reader) {
    Heap *heap = reader->heap;
    HeapType *first = heap->types.items + TAG_COUNT, *end = heap->types.items + heap->types.count;
    for (HeapType *type = first; type < end; type++) {
        type->object = heap_find(heap, type->id);
        type->loader = heap_find(heap, type->loader_id);
        if (type->object) heap->objects[type->object].number = type - heap->types.items;
    }
    for (HeapType *type = first; type < end; type++) {
        Node super = heap_find(heap, type->super_id);
        if (heap->objects[super].number) type->super = heap_named_type(heap, super);
    }
    heap->array_header_bytes = layout_constant(heap, "ARRAY_BYTE_BASE_OFFSET", 16);
    heap->header_bytes =
        heap->array_header_bytes > 20 ? 16 : heap->array_header_bytes - 4; /* less length and padding */
    unsigned reference_bytes = layout_constant(heap, "ARRAY_OBJECT_INDEX_SCALE", 4);
    for (HeapType *type = first; type < end; type++) measure(reader, type, reference_bytes);
}

static bool is_permanent(const Heap *heap, const HeapType *type) {
    for (size_t i = 0; i < sizeof permanent_loaders / sizeof *permanent_loaders; i++)
        if (strcmp(heap_type_of(heap, type->loader)->name, permanent_loaders[i]) == 0) return true;
    return !type->loader;
}

/* A permanent class is a root, and no path should lead through it to its loader. */
static void link_statics(Heap *heap, const HeapType *type) {
    HeapObject *object = &heap->objects[type->object];
    object->first = heap->slots.count;
    FOR_EACH (field, type->statics) {
        bool left_out = type->permanent && strcmp(field->name, "<loader>") == 0;
        if (field->tag == TAG_OBJECT) BULK_PUSH(heap->slots, left_out ? 0 : heap_find(heap, field->value));
    }
    object->slot_count = heap->slots.count - object->first;
}

static uint32_t family_of(Heap *heap, json_t *families, const HeapType *type) {
    char *key = pool_copy(&heap->pool, type->name), *end = key;
    for (const char *at = type->name; *at; at++)
        if (type->permanent || !isdigit((unsigned char)*at)) *end++ = *at;
    *end = '\0';
    if (!json_object_get(families, key))
        json_object_set_new_nocheck(families, key, json_integer(type - heap->types.items));
    return json_integer_value(json_object_get(families, key));
}

void hprof_types_finish(HprofReader *reader) {
    Heap *heap = reader->heap;
    json_t *families = pool_require(json_object());
    FOR_EACH (type, heap->types) {
        type->permanent = is_permanent(heap, type);
        type->family = family_of(heap, families, type);
        if (!type->object || heap_named_type(heap, type->object) != type) continue;
        link_statics(heap, type);
        if (type->permanent)
            *LIST_ADD(&heap->pool, heap->roots) = (HeapRoot){.kind = ROOT_CLASS, .object = type->object};
    }
    json_decref(families);
}
