/* heap.c: looking things up in the graph. */
#include "explain/dump/heap.h"

#include <ctype.h>
#include <string.h>

void heap_free(Heap *heap) {
    free(heap->ids.items);
    free(heap->objects);
    free(heap->slots.items);
    free(heap->text.items);
    free(heap->allocation_sites);
    free(heap->allocation_phases);
    free(heap->directory.starts);
    number_map_free(&heap->thread_numbers);
    pool_free(&heap->pool);
}

static int compare_ids(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static size_t stretch_of(const Heap *heap, uint64_t id) { return (id - heap->ids.items[1]) >> heap->directory.shift; }

void heap_number_objects(Heap *heap) {
    LIST_SORT(heap->ids, compare_ids);
    uint64_t *ids = heap->ids.items;
    size_t count = 1;
    for (size_t i = 1; i < heap->ids.count; i++)
        if (ids[i] != ids[count - 1]) ids[count++] = ids[i];
    heap->ids.count = count;
    heap->objects = BULK_NEW(HeapObject, count);
    if (count == 1) return;

    while (stretch_of(heap, ids[count - 1]) > count) heap->directory.shift++;
    size_t stretches = stretch_of(heap, ids[count - 1]) + 1;
    heap->directory.starts = BULK_NEW(uint32_t, stretches + 1);
    for (size_t stretch = 0, node = 1; stretch <= stretches; stretch++) {
        while (node < count && stretch_of(heap, ids[node]) < stretch) node++;
        heap->directory.starts[stretch] = node;
    }
}

Node heap_find(const Heap *heap, uint64_t id) {
    const uint64_t *ids = heap->ids.items;
    if (heap->ids.count < 2 || id < ids[1] || id > ids[heap->ids.count - 1]) return 0;
    const uint32_t *start = &heap->directory.starts[stretch_of(heap, id)];
    const uint64_t *found = bsearch(&id, ids + start[0], start[1] - start[0], sizeof id, compare_ids);
    return found ? found - ids : 0;
}

const HeapType *heap_named_type(const Heap *heap, Node node) {
    const HeapObject *object = &heap->objects[node];
    return &heap->types.items[object->type == TYPE_OF_CLASSES ? object->number : object->type];
}

uint64_t heap_size_of(const Heap *heap, Node node) {
    enum { ALIGNMENT = 8, BARE_CLASS_BYTES = 96 };
    const HeapType *type = heap_type_of(heap, node);
    uint64_t bytes = heap->header_bytes;
    if (type->kind == KIND_INSTANCE)
        bytes += type->bytes;
    else if (type->kind == KIND_CLASS)
        bytes += BARE_CLASS_BYTES;
    else
        bytes = heap->array_header_bytes + type->bytes * heap->objects[node].number;
    return (bytes + ALIGNMENT - 1) & -(uint64_t)ALIGNMENT;
}

bool heap_extends(const HeapType *type, const char *name) {
    while (type && strcmp(type->name, name) != 0) type = type->super;
    return type;
}

const char *heap_slot_name(const Heap *heap, Node node, uint32_t slot) {
    const HeapType *type = heap_type_of(heap, node);
    if (type->kind == KIND_CLASS) {
        FOR_EACH (field, heap_named_type(heap, node)->statics)
            if (field->tag == TAG_OBJECT && slot-- == 0) return field->name;
    }
    if (type->kind != KIND_INSTANCE) return NULL;
    for (; type; type = type->super)
        FOR_EACH (field, type->fields)
            if (field->tag == TAG_OBJECT && slot-- == 0) return field->name;
    return "<class>";
}

Node heap_field(const Heap *heap, Node node, const char *name) {
    const HeapType *type = heap_type_of(heap, node);
    uint32_t slot = 0;
    Node found = 0; /* the last is the JDK's own, where a subclass has a field of the same name */
    for (type = type->kind == KIND_INSTANCE ? type : NULL; type; type = type->super) {
        FOR_EACH (field, type->fields) {
            if (field->tag == TAG_OBJECT && strcmp(field->name, name) == 0) found = heap_slot(heap, node, slot);
            slot += field->tag == TAG_OBJECT;
        }
    }
    return found;
}

const HeapField *heap_static(const Heap *heap, const char *const *names, const char *field) {
    for (; *names; names++) {
        FOR_EACH (type, heap->types) {
            if (type->loader_id || strcmp(type->name, *names) != 0) continue;
            FOR_EACH (candidate, type->statics)
                if (strcmp(candidate->name, field) == 0) return candidate;
        }
    }
    return NULL;
}

const char *heap_text(Pool *pool, const Heap *heap, Node node) {
    bool string = strcmp(heap_type_of(heap, node)->name, "java.lang.String") == 0;
    bool wide_bytes = string && heap->objects[node].number; /* its `coder`; they are in the CPU's order */
    const HeapObject *array = &heap->objects[string ? heap_field(heap, node, "value") : node];
    uint64_t length = array->number * heap->types.items[array->type].bytes;
    if ((array->type != TAG_BYTE && array->type != TAG_CHAR) || length > HEAP_LONGEST_TEXT) return NULL;
    char *text = pool_alloc(pool, 2 * length + 1), *end = text;
    size_t width = array->type == TAG_CHAR || wide_bytes ? 2 : 1, low = array->type == TAG_CHAR;
    for (size_t at = 0; at + width <= length; at += width) {
        const uint8_t *unit = heap->text.items + array->first + at;
        uint8_t character = width == 2 && unit[!low] ? '?' : unit[low];
        if (character >= 0x80) *end++ = (char)(0xC0 | character >> 6);
        *end++ = (char)(character >= 0x80 ? character & 0xBF : character);
    }
    return text;
}

const HeapThread *heap_thread(const Heap *heap, uint32_t serial) {
    uint32_t number = number_map_get(&heap->thread_numbers, serial);
    return number ? &heap->threads.items[number - 1] : NULL;
}

uint32_t heap_root_site(const Heap *heap, const HeapRoot *root) {
    const HeapThread *thread = root->kind == ROOT_LOCAL ? heap_thread(heap, root->thread) : NULL;
    return thread && root->depth < thread->trace->frames.count ? thread->trace->frames.items[root->depth] : 0;
}

bool heap_is_library_name(const char *name) {
    static const char *const packages[] = {"java.", "javax.", "jdk.", "sun.", "com.sun."};
    for (size_t i = 0; i < sizeof packages / sizeof *packages; i++)
        if (strncmp(name, packages[i], strlen(packages[i])) == 0) return true;
    return false;
}

static size_t tree_length(const char *name) {
    size_t length = 0;
    for (int word = 0; word < 2 && islower((unsigned char)name[length]); word++) {
        size_t end = length + strcspn(name + length, ".(");
        if (name[end] != '.') break;
        length = end + 1;
    }
    return length;
}

bool heap_in_same_tree(const char *name, const char *other) {
    size_t length = tree_length(name), other_length = tree_length(other);
    if (!length || !other_length) return length == other_length;
    return strncmp(name, other, length < other_length ? length : other_length) == 0;
}
