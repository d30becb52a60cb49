/* holders.c: follows the weight down the tree of groups. A holder is the last single thing on the way, after which
 * the weight spreads over many objects: a collection, an array or a chain. */
#include "explain/analysis/holders.h"

#include "explain/analysis/path.h"

#include <string.h>

enum { MOST_HOLDERS = 5, MOST_SHARES = 3, LEAST_PERCENT = 3 };

typedef struct {
    Pool *pool;
    const Ownership *ownership;
    const Group *groups;
    const uint64_t *weights; /* by GroupId, accumulated */
    HolderList found;
} Descent;

static GroupId heaviest_child(const Descent *descent, GroupId group) {
    GroupId best = descent->groups[group].first_child;
    for (GroupId child = best; child; child = descent->groups[child].next_sibling)
        if (descent->weights[child] > descent->weights[best]) best = child;
    return best && descent->weights[best] ? best : 0;
}

static bool has_most_of_parent(const Descent *descent, GroupId group) {
    return group && 2 * descent->weights[group] >= descent->weights[descent->groups[group].parent];
}

static bool is_array(const HeapType *type) {
    return type->kind == KIND_OBJECT_ARRAY || type->kind == KIND_PRIMITIVE_ARRAY;
}

/* People know a HashMap and a StringBuilder, and not the arrays inside them. */
static bool is_part_of_owner(const Descent *descent, GroupId group) {
    GroupId parent = descent->groups[group].parent;
    const HeapType *owner = ownership_type(descent->ownership, parent);
    bool buffer = is_array(ownership_type(descent->ownership, group)) && owner->kind == KIND_INSTANCE &&
                  owner->library && !path_is_plumbing(descent->ownership, parent);
    return buffer || path_is_plumbing(descent->ownership, group);
}

static GroupId bulk_of(const Descent *descent, GroupId group) {
    for (GroupId child; (child = heaviest_child(descent, group)); group = child) {
        bool onward = has_most_of_parent(descent, child) || path_is_plumbing(descent->ownership, group) ||
                      path_is_plumbing(descent->ownership, child);
        if (!onward || descent->weights[child] < descent->weights[group] / 100) break;
    }
    while (is_part_of_owner(descent, group) && !heaviest_child(descent, group)) group = descent->groups[group].parent;
    return group;
}

static void add_holder(Descent *descent, GroupId group) {
    while (is_part_of_owner(descent, group)) group = descent->groups[group].parent;
    FOR_EACH (holder, descent->found)
        if (holder->group == group) return;
    *LIST_ADD(descent->pool, descent->found) = (Holder){
        .group = group,
        .name = path_describe(descent->pool, descent->ownership, group),
        .path = path_describe(descent->pool, descent->ownership, bulk_of(descent, group)),
        .bytes = descent->weights[group],
    };
}

static bool is_heavy(const Descent *descent, GroupId group) {
    return descent->weights[group] && descent->weights[group] >= descent->weights[0] / 100 * LEAST_PERCENT;
}

/* A group is "single" if it has no more members than `single`, the number of roots alike that the way began with.
 * `candidate` is the holder so far. */
static void descend(Descent *descent, GroupId group, GroupId candidate, uint32_t single) {
    const HeapType *type = ownership_type(descent->ownership, group);
    bool is_single = descent->groups[group].count <= single;
    if (is_single) candidate = group;
    if (!is_single || is_array(type) || path_is_plumbing(descent->ownership, group)) {
        GroupId child = heaviest_child(descent, group);
        if (has_most_of_parent(descent, child))
            descend(descent, child, candidate, single);
        else
            add_holder(descent, candidate);
        return;
    }
    bool descended = false;
    for (GroupId child = descent->groups[group].first_child; child; child = descent->groups[child].next_sibling) {
        if (!is_heavy(descent, child)) continue;
        descend(descent, child, child, single);
        descended = true;
    }
    if (!descended) add_holder(descent, group);
}

static int compare_holders(const void *left, const void *right) {
    const Holder *a = left, *b = right;
    return a->bytes != b->bytes ? (a->bytes < b->bytes ? 1 : -1) : strcmp(a->path, b->path);
}

/* Takes each group's own weight, and frees `weights`. */
static HolderList find_by_weights(Pool *pool, const Ownership *ownership, uint64_t *weights) {
    ownership_accumulate(ownership, weights);
    Descent descent = {pool, ownership, ownership->groups.items, weights, {0}};
    for (GroupId top = descent.groups[0].first_child; top; top = descent.groups[top].next_sibling)
        if (is_heavy(&descent, top)) descend(&descent, top, top, descent.groups[top].entries);
    free(weights);
    LIST_SORT(descent.found, compare_holders);
    if (descent.found.count > MOST_HOLDERS) descent.found.count = MOST_HOLDERS;
    return descent.found;
}

static bool *groups_under(const Ownership *ownership, GroupId top) {
    bool *inside = BULK_NEW(bool, ownership->groups.count);
    inside[top] = true;
    for (GroupId group = top + 1; group < ownership->groups.count; group++)
        inside[group] = inside[ownership->groups.items[group].parent];
    return inside;
}

bool holders_contain(const Ownership *ownership, const Holder *holder, Node node) {
    GroupId group = ownership->group_of[node];
    while (group > holder->group) group = ownership->groups.items[group].parent;
    return group == holder->group;
}

static int compare_shares(const void *left, const void *right) {
    const Share *a = left, *b = right;
    if (a->bytes != b->bytes) return a->bytes < b->bytes ? 1 : -1;
    return a->bytes ? strcmp(a->name, b->name) : 0;
}

ShareList holders_largest(Pool *pool, Share *shares, size_t count, size_t most) {
    ShareList largest = {0};
    qsort(shares, count, sizeof *shares, compare_shares);
    for (size_t i = 0; i < count && i < most && shares[i].bytes; i++) *LIST_ADD(pool, largest) = shares[i];
    return largest;
}

void holders_tally(Share *share, const char *name, uint64_t bytes) {
    *share = (Share){name, share->count + 1, share->bytes + bytes};
}

static void list_contents(Pool *pool, const Ownership *ownership, Holder *holder, WeightOf weight_of) {
    const Heap *heap = ownership->heap;
    bool *inside = groups_under(ownership, holder->group);
    Share *types = BULK_NEW(Share, heap->types.count), *sites = BULK_NEW(Share, heap->sites.count);
    for (Node node = 1; node < heap->ids.count; node++) {
        uint64_t bytes = inside[ownership->group_of[node]] ? weight_of(heap, node) : 0;
        if (!bytes) continue;
        const HeapType *type = heap_type_of(heap, node);
        holders_tally(&types[type->family], type->simple_name, bytes);
        if (heap->allocation_phases) holder->by_phase[heap->allocation_phases[node]] += bytes;
        uint32_t site = heap->allocation_sites ? heap->allocation_sites[node] : 0;
        if (site) holders_tally(&sites[site], heap->sites.items[site], bytes);
    }
    holder->contents = holders_largest(pool, types, heap->types.count, MOST_SHARES);
    holder->sites = holders_largest(pool, sites, heap->sites.count, MOST_SHARES);
    free(inside);
    free(types);
    free(sites);
}

HolderList holders_find(Pool *pool, const Ownership *ownership, WeightOf weight_of) {
    uint64_t *weights = BULK_NEW(uint64_t, ownership->groups.count);
    for (Node node = 1; node < ownership->heap->ids.count; node++)
        if (ownership->group_of[node]) weights[ownership->group_of[node]] += weight_of(ownership->heap, node);
    HolderList holders = find_by_weights(pool, ownership, weights);
    FOR_EACH (holder, holders) list_contents(pool, ownership, holder, weight_of);
    return holders;
}

uint64_t holders_since(const Holder *holder, unsigned phase) {
    uint64_t bytes = 0;
    for (; phase < HEAP_PHASES; phase++) bytes += holder->by_phase[phase];
    return bytes;
}

uint64_t holders_retained(const Ownership *ownership, const Holder *holder) {
    bool *inside = groups_under(ownership, holder->group);
    uint64_t bytes = 0;
    for (Node node = 1; node < ownership->heap->ids.count; node++)
        if (ownership->group_of[node] == holder->group && !inside[ownership->group_of[ownership->owners[node]]])
            bytes += ownership->retained[node];
    free(inside);
    return bytes < holder->bytes ? bytes : holder->bytes; /* a folded recursion may be charged further up */
}

const char *holders_sharer(Pool *pool, const Ownership *ownership, const Holder *holder) {
    const Heap *heap = ownership->heap;
    bool *inside = groups_under(ownership, holder->group);
    uint64_t *weights = BULK_NEW(uint64_t, ownership->groups.count);
    FOR_EACH (node, ownership->live) {
        GroupId from = ownership->group_of[*node];
        for (uint32_t slot = 0; !inside[from] && slot < heap->objects[*node].slot_count; slot++) {
            Node target = heap_slot(heap, *node, slot);
            GroupId to = ownership->group_of[target];
            if (inside[to]) weights[from] += ownership->retained[target];
        }
    }
    free(inside);
    HolderList sharers = find_by_weights(pool, ownership, weights);
    return sharers.count ? sharers.items[0].name : NULL;
}
