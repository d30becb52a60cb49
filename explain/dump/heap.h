/* heap.h: a heap dump as a graph.
 * H1. Objects are numbered from 1 in the order of their addresses. Node 0 stands for null.
 * H2. An instance has one slot for each reference field, its own class's first, then one for its class if that
 *     has a loader. A class has one for each static reference. An array has one for each element that is not null.
 * H3. The referent of a weak, soft or phantom reference is null here, because it keeps nothing alive. */
#pragma once

#include "explain/dump/bulk.h"
#include "explain/dump/number_map.h"
#include "explain/dump/testimony.h"

#include <stdbool.h>

typedef uint32_t Node;

/* HPROF's numbers. The types of primitive arrays have these numbers too. */
enum {
    TAG_OBJECT = 2,
    TAG_BOOLEAN = 4,
    TAG_CHAR,
    TAG_FLOAT,
    TAG_DOUBLE,
    TAG_BYTE,
    TAG_SHORT,
    TAG_INT,
    TAG_LONG,
    TAG_COUNT
};

enum { TYPE_OF_CLASSES = 0, HEAP_MOST_TYPES = 1 << 22, HEAP_LONGEST_TEXT = 64 };

/* Spillway's VM cuts a run into phases in which equally many bytes were allocated. */
enum { HEAP_PHASES = 8 };

typedef enum { FIELD_PLAIN, FIELD_WEAK, FIELD_KEPT } FieldRole; /* a kept value is in HeapObject.number */

typedef struct {
    const char *name; /* in angle brackets if the JVM made it up */
    uint8_t tag;
    FieldRole role;
    uint64_t value; /* of a static */
} HeapField;

typedef enum { KIND_INSTANCE, KIND_OBJECT_ARRAY, KIND_PRIMITIVE_ARRAY, KIND_CLASS } TypeKind;

typedef struct HeapType {
    const char *name;        /* "java.util.HashMap$Node", "byte[]" */
    const char *simple_name; /* without the package */
    TypeKind kind;
    uint64_t id, super_id, loader_id;
    Node object, loader;
    const struct HeapType *super;
    LIST(HeapField) fields, statics;
    uint64_t bytes;  /* of an instance, or of an array's element */
    uint32_t family; /* the first type with this name; numbers in the names of unloadable classes are ignored */
    bool permanent;  /* one of the JVM's own loaders defined it */
    bool library;    /* it comes with the JDK */
} HeapType;

typedef struct {
    uint32_t type;
    uint32_t number; /* an array's length, a class's own type, or an instance's FIELD_KEPT value */
    uint32_t first;  /* into Heap.slots, or into Heap.text for a short primitive array */
    uint32_t slot_count;
} HeapObject;

typedef enum { ROOT_CLASS, ROOT_THREAD, ROOT_LOCAL, ROOT_JNI, ROOT_MONITOR, ROOT_OTHER, ROOT_KIND_COUNT } RootKind;

typedef struct {
    RootKind kind;
    Node object;
    uint32_t thread; /* serial number */
    uint32_t depth;  /* of a local's frame; the innermost is 0 */
} HeapRoot;

typedef struct {
    LIST(uint32_t) frames; /* into Heap.sites, innermost first */
    uint8_t phase;         /* of an allocation */
} HeapTrace;

typedef struct {
    Node object;
    const HeapTrace *trace;
} HeapThread;

typedef struct {
    Pool pool;
    LIST(uint64_t) ids; /* by Node; malloc's, as are the next five */
    HeapObject *objects;
    LIST(Node) slots;
    LIST(uint8_t) text;
    uint32_t *allocation_sites; /* by Node, into `sites`; NULL if the dump has none, as HotSpot's do not */
    uint8_t *allocation_phases; /* likewise, but only with a testimony */
    LIST(HeapType) types;
    LIST(HeapRoot) roots;
    LIST(HeapThread) threads;
    NumberMap thread_numbers; /* by serial number, from 1 */
    TextList sites;           /* distinct frames, as "Cache.put(Cache.java:7)"; the first is for "unknown" */
    Testimony testimony;
    unsigned header_bytes, array_header_bytes;
    struct {
        uint32_t *starts; /* the first Node in each stretch of 1 << shift addresses */
        unsigned shift;
    } directory;
} Heap;

void heap_free(Heap *heap);

/* Sorts `ids`, to which 0 and every object's address have been pushed, and makes room for the objects. */
void heap_number_objects(Heap *heap);
Node heap_find(const Heap *heap, uint64_t id); /* 0 if the dump has no such object */

static inline const HeapType *heap_type_of(const Heap *heap, Node node) {
    return &heap->types.items[heap->objects[node].type];
}

static inline Node heap_slot(const Heap *heap, Node node, uint32_t slot) {
    return heap->slots.items[heap->objects[node].first + slot];
}

/* For a class, the type that it stands for; for any other object, the type that it has. */
const HeapType *heap_named_type(const Heap *heap, Node node);
uint64_t heap_size_of(const Heap *heap, Node node);
bool heap_extends(const HeapType *type, const char *name);

const char *heap_slot_name(const Heap *heap, Node node, uint32_t slot); /* NULL for an array's */
Node heap_field(const Heap *heap, Node node, const char *name);         /* 0 if it is null or there is none */

/* A static of a JDK class that moved: `names` ends with NULL. Gives NULL if there is none. */
const HeapField *heap_static(const Heap *heap, const char *const *names, const char *field);

/* The characters of a short String, byte[] or char[], with `?` for each one beyond Latin-1; or else NULL. */
const char *heap_text(Pool *pool, const Heap *heap, Node node);

const HeapThread *heap_thread(const Heap *heap, uint32_t serial); /* may be NULL */
uint32_t heap_root_site(const Heap *heap, const HeapRoot *root);  /* a local's frame; otherwise 0 */
bool heap_is_library_name(const char *name);                      /* of a class or a site */
/* Whether two classes or sites seem to have one author: their packages agree as far as the second word. */
bool heap_in_same_tree(const char *name, const char *other);
