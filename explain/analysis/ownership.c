/* ownership.c: breadth-first searches from the roots in their order of rank, grouping objects as they are found. */
#include "explain/analysis/ownership.h"

#include "explain/analysis/dominators.h"

#include <string.h>

/* A key holds a parent group, a slot and a family, so these bound the tree. Past them an object joins its owner. */
enum { KEY_BITS = 20, MOST_GROUPS = (1 << KEY_BITS) - 1, DEEPEST_GROUP = 48 };

typedef enum { RANK_PROGRAM, RANK_LIBRARY, RANK_THREAD, RANK_LOCAL, RANK_NATIVE, RANK_CLEANUP } Rank;

typedef struct {
    Rank rank;
    uint32_t depth, index;
} RankedRoot;

typedef struct {
    Ownership *result;
    Heap *heap;
    NumberMap children; /* GroupIds by key */
    bool *claimed;      /* by Node */
    size_t expanded;
} Walk;

static uint32_t family_key(const Heap *heap, Node node) {
    return heap_named_type(heap, node)->family << 1 | (heap->objects[node].type == TYPE_OF_CLASSES);
}

/* The group above that `node` repeats, as each node of a list or a tree does; or 0. The JDK's types may only repeat
 * their owner's, or else a map of maps would fold into one. */
static GroupId repeated_group(const Walk *walk, GroupId owner, Node node) {
    const Group *groups = walk->result->groups.items;
    const HeapType *type = heap_type_of(walk->heap, node);
    for (GroupId at = owner; at && type->kind == KIND_INSTANCE; at = type->library ? 0 : groups[at].parent)
        if (family_key(walk->heap, groups[at].sample) == family_key(walk->heap, node)) return at;
    return 0;
}

static GroupId new_group(Walk *walk, GroupId parent, uint32_t slot, Node node) {
    Ownership *result = walk->result;
    const Group *above = &result->groups.items[parent];
    if (above->depth == DEEPEST_GROUP || result->groups.count >= MOST_GROUPS) return parent ? parent : 1;
    Group group = {
        .parent = parent, .next_sibling = above->first_child, .sample = node, .slot = slot, .depth = above->depth + 1};
    BULK_PUSH(result->groups, group);
    return result->groups.items[parent].first_child = result->groups.count - 1;
}

/* `label` tells apart the ways from `owner` to `node` that read differently. */
static void admit(Walk *walk, Node owner, uint32_t slot, uint32_t label, Node node) {
    Ownership *result = walk->result;
    GroupId parent = result->group_of[owner];
    uint64_t key = ((uint64_t)family_key(walk->heap, node) << KEY_BITS | (label & MOST_GROUPS)) << KEY_BITS | parent;
    GroupId group = number_map_get(&walk->children, key);
    if (!group) {
        group = repeated_group(walk, parent, node);
        if (!group) group = new_group(walk, parent, slot, node);
        if (walk->children.count < 2 * MOST_GROUPS) number_map_put(&walk->children, key, group);
    }
    result->groups.items[group].count++;
    result->groups.items[group].entries += result->groups.items[group].parent == parent;
    result->group_of[node] = group;
    result->owners[node] = owner;
    walk->claimed[node] = true;
    result->live.items[result->live.count++] = node;
}

static void expand(Walk *walk) {
    const Heap *heap = walk->heap;
    while (walk->expanded < walk->result->live.count) {
        Node node = walk->result->live.items[walk->expanded++];
        bool array = heap_type_of(heap, node)->kind == KIND_OBJECT_ARRAY;
        for (uint32_t slot = 0; slot < heap->objects[node].slot_count; slot++) {
            Node target = heap_slot(heap, node, slot);
            if (!walk->claimed[target]) admit(walk, node, slot, array ? 0 : slot, target);
        }
    }
}

static Rank rank_of(const Heap *heap, const HeapRoot *root) {
    /* These know of objects that are still in use, and are to blame only if nothing else holds them. */
    static const char *const cleaners[] = {"java.lang.ref.Finalizer", "jdk.internal.ref.", "sun.misc.Cleaner"};
    const HeapType *type = heap_named_type(heap, root->object);
    if (root->kind == ROOT_THREAD) return RANK_THREAD;
    if (root->kind != ROOT_CLASS) return root->kind == ROOT_LOCAL ? RANK_LOCAL : RANK_NATIVE;
    for (size_t i = 0; i < sizeof cleaners / sizeof *cleaners; i++)
        if (strncmp(type->name, cleaners[i], strlen(cleaners[i])) == 0) return RANK_CLEANUP;
    return type->library ? RANK_LIBRARY : RANK_PROGRAM;
}

/* Outer frames come first: an inner one mostly holds a part of what an outer one does. */
static int compare_roots(const void *left, const void *right) {
    const RankedRoot *a = left, *b = right;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->depth != b->depth) return a->depth > b->depth ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* The locals of one frame stay apart, while the same local of like frames in several threads forms one group. */
static uint32_t root_label(const Heap *heap, uint32_t index) {
    enum { MOST_LOCALS = 16 };
    const HeapRoot *root = &heap->roots.items[index];
    uint32_t place = 0;
    for (const HeapRoot *before = root; root->kind == ROOT_LOCAL && place < index && place < MOST_LOCALS - 1; place++) {
        before--;
        if (before->kind != ROOT_LOCAL || before->thread != root->thread || before->depth != root->depth) break;
    }
    return (heap_root_site(heap, root) * MOST_LOCALS + place) * ROOT_KIND_COUNT + root->kind;
}

/* A root that is reached another way is left out of node 0's slots, so that a method working on a map at the moment
 * of the dump does not take the map's retained size away from the field that holds it. */
static void walk_from_roots(Walk *walk) {
    Heap *heap = walk->heap;
    RankedRoot *order = BULK_NEW(RankedRoot, heap->roots.count);
    for (uint32_t i = 0; i < heap->roots.count; i++) {
        const HeapRoot *root = &heap->roots.items[i];
        order[i] = (RankedRoot){rank_of(heap, root), root->depth, i};
        if (root->kind <= ROOT_THREAD) walk->claimed[root->object] = true;
    }
    qsort(order, heap->roots.count, sizeof *order, compare_roots);
    heap->objects[0].first = heap->slots.count;
    for (size_t i = 0; i < heap->roots.count; i++) {
        const HeapRoot *root = &heap->roots.items[order[i].index];
        if (i && (order[i].rank != order[i - 1].rank || order[i].depth != order[i - 1].depth)) expand(walk);
        if (root->kind <= ROOT_THREAD ? walk->result->group_of[root->object] : walk->claimed[root->object]) continue;
        admit(walk, 0, order[i].index, root_label(heap, order[i].index), root->object);
        BULK_PUSH(heap->slots, root->object);
    }
    expand(walk);
    heap->objects[0].slot_count = heap->slots.count - heap->objects[0].first;
    free(order);
}

/* Ballast is claimed, so the walk has not entered it. */
static void weigh_ballast(Walk *walk, const uint64_t *ballast, size_t count) {
    const Heap *heap = walk->heap;
    LIST(Node) waiting = {0};
    for (size_t i = 0; i < count; i++) {
        Node node = heap_find(heap, ballast[i]);
        if (node && !walk->result->group_of[node]) BULK_PUSH(waiting, node);
    }
    while (waiting.count) {
        Node node = waiting.items[--waiting.count];
        walk->result->is_ballast[node] = true;
        walk->result->ballast_bytes += heap_size_of(heap, node);
        for (uint32_t slot = 0; slot < heap->objects[node].slot_count; slot++) {
            Node target = heap_slot(heap, node, slot);
            if (!walk->claimed[target]) BULK_PUSH(waiting, target);
            walk->claimed[target] = true;
        }
    }
    free(waiting.items);
}

static void weigh_retained(Ownership *result) {
    Node *dominators = dominators_find(result->heap);
    result->retained = BULK_NEW(uint64_t, result->heap->ids.count);
    for (size_t i = result->live.count; i-- > 0;) { /* a dominator is an owner, directly or not */
        Node node = result->live.items[i];
        uint64_t size = heap_size_of(result->heap, node);
        result->live_bytes += size;
        result->retained[node] += size;
        result->retained[dominators[node]] += result->retained[node];
    }
    free(dominators);
}

Ownership ownership_find(Heap *heap, const uint64_t *ballast, size_t ballast_count) {
    size_t count = heap->ids.count;
    Ownership result = {.heap = heap,
                        .live.items = BULK_NEW(Node, count),
                        .owners = BULK_NEW(Node, count),
                        .is_ballast = BULK_NEW(bool, count),
                        .group_of = BULK_NEW(GroupId, count)};
    BULK_PUSH(result.groups, (Group){0});
    Walk walk = {.result = &result, .heap = heap, .claimed = BULK_NEW(bool, count)};
    walk.claimed[0] = true;
    for (size_t i = 0; i < ballast_count; i++) walk.claimed[heap_find(heap, ballast[i])] = true;
    walk_from_roots(&walk);
    weigh_ballast(&walk, ballast, ballast_count);
    for (Node node = 1; node < count; node++)
        if (!walk.claimed[node]) result.unreachable_bytes += heap_size_of(heap, node);
    number_map_free(&walk.children);
    free(walk.claimed);
    weigh_retained(&result);
    return result;
}

void ownership_free(Ownership *ownership) {
    free(ownership->live.items);
    free(ownership->owners);
    free(ownership->group_of);
    free(ownership->is_ballast);
    free(ownership->retained);
    free(ownership->groups.items);
}

void ownership_accumulate(const Ownership *ownership, uint64_t *weights) {
    for (GroupId group = ownership->groups.count - 1; group; group--)
        weights[ownership->groups.items[group].parent] += weights[group];
}
