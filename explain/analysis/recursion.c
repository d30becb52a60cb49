#include "explain/analysis/recursion.h"

#include "explain/analysis/holders.h"

#include <string.h>

enum { LONGEST_CYCLE = 512, LEAST_REPEATS = 3, MOST_COMMON_FRAMES = 6, REGULAR_PERCENT = 60 };

typedef struct {
    const uint32_t *sites; /* innermost first */
    size_t count;
    const Heap *heap;
} Stack;

static uint64_t bytes_of(const Stack *stack, size_t frame) {
    const NumberList *sizes = &stack->heap->testimony.frame_bytes;
    return frame < sizes->count ? sizes->items[frame] : 0;
}

/* Whether a cycle of this length runs through the middle of the stack and spans most of it. */
static bool repeats_with(const Stack *stack, size_t period, Recursion *recursion) {
    size_t first = stack->count / 2, end = first + period;
    while (end < stack->count && stack->sites[end] == stack->sites[end - period]) end++;
    while (first && stack->sites[first - 1] == stack->sites[first - 1 + period]) first--;
    if (end - first < LEAST_REPEATS * period || (end - first) * 100 < stack->count * REGULAR_PERCENT) return false;
    recursion->first = first;
    recursion->end = end;
    return true;
}

static void fold_cycle(Pool *pool, const Stack *stack, size_t period, Recursion *recursion) {
    recursion->regular = true;
    for (size_t frame = recursion->end - 1; recursion->cycle.count < period; frame--)
        *LIST_ADD(pool, recursion->cycle) = (Share){stack->heap->sites.items[stack->sites[frame]],
                                                    (frame - recursion->first) / period + 1, bytes_of(stack, frame)};
}

static void count_frames(Pool *pool, const Stack *stack, Recursion *recursion) {
    const TextList *sites = &stack->heap->sites;
    Share *shares = BULK_NEW(Share, sites->count);
    for (size_t frame = 0; frame < stack->count; frame++)
        holders_tally(&shares[stack->sites[frame]], sites->items[stack->sites[frame]], bytes_of(stack, frame));
    recursion->end = stack->count;
    recursion->cycle = holders_largest(pool, shares, sites->count, MOST_COMMON_FRAMES);
    FOR_EACH (share, recursion->cycle) share->bytes /= share->count;
    while (recursion->cycle.count > 1 && recursion->cycle.items[recursion->cycle.count - 1].count < stack->count / 100)
        recursion->cycle.count--;
    free(shares);
}

static const char *find_entry(const Stack *stack, const Recursion *recursion) {
    for (size_t frame = recursion->end; frame < stack->count; frame++) {
        const char *site = stack->heap->sites.items[stack->sites[frame]];
        bool foreign = !heap_is_library_name(site);
        FOR_EACH (repeated, recursion->cycle) foreign &= !heap_in_same_tree(site, repeated->name);
        if (foreign) return site;
    }
    return NULL;
}

/* True for an object that one of the repeating methods made for its own use. */
static bool is_made_on_the_way(const Heap *heap, const Recursion *recursion, Node node) {
    const char *site = heap->sites.items[heap->allocation_sites ? heap->allocation_sites[node] : 0];
    FOR_EACH (frame, recursion->cycle)
        if (strncmp(frame->name, site, strcspn(site, "(") + 1) == 0) return true;
    return false;
}

/* Many different objects mean deep data, and the same few mean that the calls go round in a circle. */
static void find_subject(const Heap *heap, const HeapThread *thread, Recursion *recursion) {
    bool *seen = BULK_NEW(bool, heap->ids.count);
    uint64_t *counts = BULK_NEW(uint64_t, heap->types.count);
    size_t margin = (recursion->end - recursion->first) / 4;
    FOR_EACH (root, heap->roots) {
        const HeapType *type = heap_type_of(heap, root->object);
        if (root->kind != ROOT_LOCAL || heap_thread(heap, root->thread) != thread || seen[root->object]) continue;
        if (root->depth <= recursion->first + margin || root->depth > recursion->end - margin) continue;
        if (type->library || type->kind != KIND_INSTANCE) continue;
        seen[root->object] = true;
        if (is_made_on_the_way(heap, recursion, root->object)) continue;
        if (recursion->entry && heap_in_same_tree(recursion->entry, type->name))
            recursion->argument = type->simple_name;
        if (++counts[type->family] <= recursion->subjects) continue;
        recursion->subjects = counts[type->family];
        recursion->subject = type->simple_name;
    }
    free(seen);
    free(counts);
}

Recursion recursion_find(Pool *pool, const Heap *heap, const HeapThread *thread) {
    Stack stack = {thread->trace->frames.items + 1, thread->trace->frames.count - 1, heap};
    Recursion recursion = {.depth = stack.count};
    for (size_t period = 1; period <= LONGEST_CYCLE && period * LEAST_REPEATS <= stack.count; period++) {
        if (!repeats_with(&stack, period, &recursion)) continue;
        fold_cycle(pool, &stack, period, &recursion);
        break;
    }
    if (!recursion.regular) count_frames(pool, &stack, &recursion);
    for (size_t frame = recursion.first; frame < recursion.end; frame++) recursion.bytes += bytes_of(&stack, frame);
    recursion.entry = find_entry(&stack, &recursion);
    find_subject(heap, thread, &recursion);
    return recursion;
}
