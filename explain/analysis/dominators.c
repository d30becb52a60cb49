/* dominators.c: the simple form of Lengauer and Tarjan's algorithm (TOPLAS 1, 1979), without recursion, since a
 * linked list is as deep as it is long. Vertices are numbered from 1 in depth-first order; 0 is "none". */
#include "explain/analysis/dominators.h"

typedef uint32_t Vertex;

typedef struct {
    const Heap *heap;
    Vertex count;
    Node *nodes;      /* by Vertex, as are all but the next */
    Vertex *vertices; /* by Node */
    Vertex *parent, *semi, *label, *ancestor, *dominator;
    Vertex *bucket, *next_in_bucket;
    uint32_t *first_predecessor;
    Vertex *predecessors;
    LIST(Vertex) trail;
} Search;

static void number_depth_first(Search *search) {
    const Heap *heap = search->heap;
    uint32_t *next_slot = BULK_NEW(uint32_t, heap->ids.count);
    search->count = search->vertices[0] = 1;
    for (Vertex at = 1; at;) {
        Node node = search->nodes[at];
        if (next_slot[at] == heap->objects[node].slot_count) {
            at = search->parent[at];
            continue;
        }
        Node target = heap_slot(heap, node, next_slot[at]++);
        if (search->vertices[target]) continue;
        search->parent[++search->count] = at;
        at = search->vertices[target] = search->count;
        search->nodes[at] = target;
    }
    free(next_slot);
}

/* Counts each vertex's predecessors, or with `into` files them. Tree edges are known already. */
static void visit_edges(Search *search, Vertex *into) {
    for (Vertex from = 1; from <= search->count; from++) {
        Node node = search->nodes[from];
        for (uint32_t slot = 0; slot < search->heap->objects[node].slot_count; slot++) {
            Vertex to = search->vertices[heap_slot(search->heap, node, slot)];
            if (search->parent[to] <= 1 || search->parent[to] == from) continue;
            if (into)
                into[--search->first_predecessor[to]] = from;
            else
                search->first_predecessor[to]++;
        }
    }
}

static void list_predecessors(Search *search) {
    search->first_predecessor = BULK_NEW(uint32_t, search->count + 1);
    visit_edges(search, NULL);
    for (Vertex v = 1; v <= search->count + 1; v++) search->first_predecessor[v] += search->first_predecessor[v - 1];
    search->predecessors = BULK_NEW(Vertex, search->first_predecessor[search->count + 1]);
    visit_edges(search, search->predecessors);
}

/* The vertex with the least semidominator between `v` and the root of its tree in the forest so far. */
static Vertex evaluate(Search *search, Vertex v) {
    Vertex *ancestor = search->ancestor, *label = search->label;
    for (Vertex at = v; ancestor[ancestor[at]]; at = ancestor[at]) BULK_PUSH(search->trail, at);
    while (search->trail.count) {
        Vertex at = search->trail.items[--search->trail.count];
        if (search->semi[label[ancestor[at]]] < search->semi[label[at]]) label[at] = label[ancestor[at]];
        ancestor[at] = ancestor[ancestor[at]];
    }
    return label[v];
}

static void process(Search *search, Vertex w) {
    Vertex parent = search->parent[w], *semi = search->semi;
    semi[w] = parent;
    for (uint32_t i = search->first_predecessor[w]; i < search->first_predecessor[w + 1]; i++) {
        Vertex least = evaluate(search, search->predecessors[i]);
        if (semi[least] < semi[w]) semi[w] = semi[least];
    }
    search->next_in_bucket[w] = search->bucket[semi[w]];
    search->bucket[semi[w]] = w;
    search->ancestor[w] = parent;
    for (Vertex v = search->bucket[parent]; v; v = search->next_in_bucket[v]) {
        Vertex least = evaluate(search, v);
        search->dominator[v] = semi[least] < semi[v] ? least : parent;
    }
    search->bucket[parent] = 0;
}

static void solve(Search *search) {
    Vertex **scratch[] = {&search->semi, &search->label, &search->ancestor, &search->bucket, &search->next_in_bucket};
    for (size_t i = 0; i < sizeof scratch / sizeof *scratch; i++) *scratch[i] = BULK_NEW(Vertex, search->count);
    for (Vertex v = 1; v <= search->count; v++) search->semi[v] = search->label[v] = v;
    for (Vertex w = search->count; w > 1; w--) process(search, w);
    for (Vertex w = 2; w <= search->count; w++)
        if (search->dominator[w] != search->semi[w]) search->dominator[w] = search->dominator[search->dominator[w]];
    for (size_t i = 0; i < sizeof scratch / sizeof *scratch; i++) free(*scratch[i]);
    free(search->trail.items);
}

Node *dominators_find(const Heap *heap) {
    size_t count = heap->ids.count;
    Search search = {.heap = heap,
                     .nodes = BULK_NEW(Node, count),
                     .vertices = BULK_NEW(Vertex, count),
                     .parent = BULK_NEW(Vertex, count),
                     .dominator = BULK_NEW(Vertex, count)};
    number_depth_first(&search);
    list_predecessors(&search);
    solve(&search);
    Node *dominators = search.vertices; /* each entry is read once, then overwritten */
    for (size_t node = 0; node < count; node++)
        dominators[node] = search.nodes[search.dominator[search.vertices[node]]];
    free(search.nodes);
    free(search.parent);
    free(search.dominator);
    free(search.first_predecessor);
    free(search.predecessors);
    return dominators;
}
