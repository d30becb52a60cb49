/* path.c: the wording of paths. */
#include "explain/analysis/path.h"

#include "reports/text.h"

#include <string.h>

static bool starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

bool path_is_plumbing(const Ownership *ownership, GroupId group) {
    GroupId parent = ownership->groups.items[group].parent;
    const HeapType *type = ownership_type(ownership, group), *owner = ownership_type(ownership, parent);
    if (!parent || owner->kind == KIND_CLASS || !type->library) return false;
    if (!owner->library && !(owner->super && starts_with(owner->super->name, "java.util."))) return false;
    bool in_collections = starts_with(type->name, "java.util.") || starts_with(type->name, "java.lang.ThreadLocal$");
    if (in_collections && strchr(type->name, '$'))
        return owner->kind == KIND_INSTANCE || path_is_plumbing(ownership, parent);
    return type->kind == KIND_OBJECT_ARRAY && owner->kind == KIND_INSTANCE && !path_is_plumbing(ownership, parent);
}

const HeapRoot *path_root(const Ownership *ownership, GroupId group) {
    const Group *groups = ownership->groups.items;
    while (groups[group].parent) group = groups[group].parent;
    return &ownership->heap->roots.items[groups[group].slot];
}

const char *path_thread_name(Pool *pool, const Heap *heap, Node thread) {
    const char *name = heap_text(pool, heap, heap_field(heap, thread, "name"));
    return name ? pool_format(pool, "thread \"%s\"", name) : "a thread";
}

/* Threads share a group, so the one named is one that really leads to `group`. */
static const char *describe_threads(Pool *pool, const Ownership *ownership, GroupId group) {
    Node thread = ownership->groups.items[group].sample;
    while (ownership->owners[thread]) thread = ownership->owners[thread];
    bool several = true;
    for (; group; group = ownership->groups.items[group].parent) several &= ownership->groups.items[group].count > 1;
    return pool_format(pool, "%s%s", path_thread_name(pool, ownership->heap, thread), several ? " and others" : "");
}

/* NULL for a class, whose name says it all. */
static const char *describe_root(Pool *pool, const Ownership *ownership, GroupId group) {
    const Heap *heap = ownership->heap;
    const HeapRoot *root = path_root(ownership, group);
    switch (root->kind) {
    case ROOT_CLASS: return NULL;
    case ROOT_THREAD: return describe_threads(pool, ownership, group);
    case ROOT_LOCAL:
        if (!heap_root_site(heap, root)) return "a call under way in the JVM";
        return pool_format(pool, "a local variable of %s", heap->sites.items[heap_root_site(heap, root)]);
    case ROOT_JNI: return "a JNI global reference";
    case ROOT_MONITOR: return "a held lock";
    default: return "the JVM";
    }
}

/* The field by which `group` is reached; NULL in an array. */
static const char *field_to(const Ownership *ownership, GroupId group) {
    const Group *entry = &ownership->groups.items[group];
    return heap_slot_name(ownership->heap, ownership->owners[entry->sample], entry->slot);
}

static const char *describe_step(Pool *pool, const Ownership *ownership, GroupId group, GroupId next) {
    const HeapType *type = heap_named_type(ownership->heap, ownership->groups.items[group].sample);
    const char *field = next ? field_to(ownership, next) : NULL;
    bool is_class = ownership_type(ownership, group)->kind == KIND_CLASS;
    if (!field || *field == '<') return is_class ? pool_format(pool, "class %s", type->simple_name) : type->simple_name;
    if (!is_class && path_is_plumbing(ownership, next) && !heap_extends(type, "java.lang.Thread"))
        return type->simple_name;
    return pool_format(pool, "%s.%s", type->simple_name, field);
}

/* A static field is as good as a root, whichever loader its class has. */
static bool starts_path(const Ownership *ownership, GroupId group, GroupId next) {
    const char *field = next ? field_to(ownership, next) : NULL;
    return ownership_type(ownership, group)->kind == KIND_CLASS && ownership->groups.items[group].count == 1 && field &&
           *field != '<';
}

/* `steps` runs from the end to the root. The middle of a long way, through a library's insides, says the least. */
static char *join_steps(Pool *pool, TextList steps) {
    enum { KEPT_AT_EACH_END = 5 };
    TextList shown = {0};
    size_t hidden = steps.count > 2 * KEPT_AT_EACH_END + 1 ? steps.count - 2 * KEPT_AT_EACH_END : 0;
    for (size_t i = steps.count; i-- > 0;) {
        if (i < KEPT_AT_EACH_END || i >= KEPT_AT_EACH_END + hidden)
            *LIST_ADD(pool, shown) = steps.items[i];
        else if (i == KEPT_AT_EACH_END)
            *LIST_ADD(pool, shown) = pool_format(pool, "(%zu more)", hidden);
    }
    return text_join(pool, shown, " -> ");
}

char *path_describe(Pool *pool, const Ownership *ownership, GroupId end) {
    TextList steps = {0};
    for (GroupId group = end, next = 0; group; next = group, group = ownership->groups.items[group].parent) {
        if (next && path_is_plumbing(ownership, group)) continue;
        *LIST_ADD(pool, steps) = describe_step(pool, ownership, group, next);
        if (starts_path(ownership, group, next)) break;
        const char *root = ownership->groups.items[group].parent ? NULL : describe_root(pool, ownership, end);
        if (root) *LIST_ADD(pool, steps) = root;
    }
    return join_steps(pool, steps);
}

bool path_has_static(const Ownership *ownership, GroupId group) {
    for (GroupId next = 0; group; next = group, group = ownership->groups.items[group].parent)
        if (starts_path(ownership, group, next)) return true;
    return false;
}
