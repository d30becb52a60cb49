#include "vm/loader/constraints.h"

#include "vm/base/vec.h"
#include "vm/classfile/descriptor.h"
#include "vm/core/exception.h"
#include "vm/loader/loader.h"
#include "vm/loader/member_lookup.h"
#include "vm/loader/module_describe.h"

#include <string.h>

/* Loaders that must all give the same class for a name. A loader is in at most one group for each name. */
typedef struct Group {
    struct Group *next; /* of the same name */
    Symbol *name;
    Class *klass; /* NULL until one of them has loaded it */
    VEC(Loader *) members;
} Group;

static Map groups_by_name;

static Group *find_group(const Symbol *name, const Loader *loader) {
    for (Group *group = map_get(&groups_by_name, MAP_KEY(name)); group; group = group->next)
        FOR_EACH (member, group->members)
            if (*member == loader) return group;
    return NULL;
}

static void link_group(Map *table, Group *group) {
    group->next = map_get(table, MAP_KEY(group->name));
    map_put(table, MAP_KEY(group->name), group);
}

static Group *new_group(Symbol *name, Loader *member) {
    Group *group = checked_calloc(1, sizeof *group);
    group->name = symbol_retain(name);
    VEC_PUSH(group->members, member);
    link_group(&groups_by_name, group);
    return group;
}

/* An emptied group is freed by the next unloading. */
static void merge_groups(Group *into, Group *from) {
    FOR_EACH (member, from->members) VEC_PUSH(into->members, *member);
    VEC_FREE(from->members);
}

static bool constrain(Symbol *name, Loader *a, Loader *b) {
    Class *class_a = loader_find(a, name), *class_b = loader_find(b, name);
    if (class_a && class_b) return class_a == class_b;
    Group *group_a = find_group(name, a), *group_b = find_group(name, b);
    if (!class_a && group_a) class_a = group_a->klass;
    if (!class_b && group_b) class_b = group_b->klass;
    if (class_a && class_b && class_a != class_b) return false;
    if (!group_a) group_a = new_group(name, a);
    if (!group_b)
        VEC_PUSH(group_a->members, b);
    else if (group_a != group_b)
        merge_groups(group_a, group_b);
    group_a->klass = class_a ? class_a : class_b;
    return true;
}

/* The first class of the descriptor on which the loaders disagree, for the caller to free; NULL if there is none. */
static char *constrain_descriptor(const Symbol *descriptor, Loader *a, Loader *b) {
    if (a == b) return NULL;
    for (const char *p = descriptor->text; (p = strchr(p, 'L'));) {
        const char *start = p + 1, *array = p;
        while (array > descriptor->text && array[-1] == '[') array--;
        p = descriptor_skip(p);
        /* Only the JDK's loaders may define these, so no two loaders can disagree on them. */
        if (!strncmp(start, "java/", 5)) continue;
        SCOPED_SYMBOL name = symbol_intern(start, p - 1 - start);
        if (!constrain(name, a, b))
            return *array == '[' ? checked_format("%.*s", (int)(p - array), array) : checked_strdup(name->text);
    }
    return NULL;
}

/* The words for one side of a violation. */
typedef struct {
    char *name, *loader, *place;
} Party;

static Party party_of(const Class *klass) {
    return (Party){class_external_name(klass), module_describe_loader(klass->loader),
                   module_describe_class_and_parent(klass)};
}

static void party_free(Party *party) {
    free(party->name);
    free(party->loader);
    free(party->place);
}

#define PARTY(variable, klass) ON_SCOPE_EXIT(party_free) Party variable = party_of(klass)

bool constraints_check_field(Thread *t, Class *from, const Field *field) {
    AUTO_FREE char *type = constrain_descriptor(field->descriptor, from->loader, field->owner->loader);
    if (!type) return true;
    PARTY(user, from);
    PARTY(owner, field->owner);
    name_with_dots(type);
    return exception_throw(t, EXC_LinkageError,
                           "loader constraint violation: when resolving field \"%s\" of type %s, the class loader %s "
                           "of the current class, %s, and the class loader %s for the field's defining %s, %s, have "
                           "different Class objects for type %s (%s; %s)",
                           field->name->text, type, user.loader, user.name, owner.loader, class_kind(field->owner),
                           owner.name, type, user.place, owner.place);
}

bool constraints_check_method(Thread *t, Class *from, const Class *named, const Method *method) {
    AUTO_FREE char *type = constrain_descriptor(method->descriptor, from->loader, method->owner->loader);
    if (!type) return true;
    PARTY(user, from);
    PARTY(owner, method->owner);
    AUTO_FREE char *name = method_external_name(named, method->name, method->descriptor);
    return exception_throw(t, EXC_LinkageError,
                           "loader constraint violation: when resolving %smethod '%s' the class loader %s of the "
                           "current class, %s, and the class loader %s for the method's defining class, %s, have "
                           "different Class objects for the type %s used in the signature (%s; %s)",
                           class_is_interface(named) ? "interface " : "", name, user.loader, from->name->text,
                           owner.loader, method->owner->name->text, type, user.place, owner.place);
}

static bool check_override(Thread *t, const Class *klass, const Method *method, const Method *overridden) {
    AUTO_FREE char *type = constrain_descriptor(method->descriptor, method->owner->loader, overridden->owner->loader);
    if (!type) return true;
    PARTY(selected, method->owner);
    PARTY(super, overridden->owner);
    AUTO_FREE char *class_name = class_external_name(klass);
    AUTO_FREE char *name = method_external_name(method->owner, method->name, method->descriptor);
    return exception_throw(t, EXC_LinkageError,
                           "loader constraint violation for class %s: when selecting overriding method '%s' the class "
                           "loader %s of the selected method's type %s, and the class loader %s for its super type %s "
                           "have different Class objects for the type %s used in the signature (%s; %s)",
                           class_name, name, selected.loader, selected.name, super.loader, super.name,
                           name_with_dots(type), selected.place, super.place);
}

/* HotSpot's vtables also hold the interfaces' methods that a class inherits, so replacing one counts as overriding. */
static bool check_inherited_override(Thread *t, const Class *klass, const Method *declared) {
    if (!class_is_subtype(klass->super, declared->owner) || lookup_implementation(klass->super, declared) != declared)
        return true;
    const Method *method = lookup_implementation(klass, declared);
    if (!method || (method->access & ACC_ABSTRACT && method->owner != klass)) return true;
    return check_override(t, klass, method, declared);
}

static bool check_implementation(Thread *t, const Class *klass, const Method *declared) {
    const Method *method = lookup_implementation(klass, declared);
    if (!method || (method->access & (ACC_PUBLIC | ACC_ABSTRACT)) != ACC_PUBLIC) return true;
    AUTO_FREE char *type = constrain_descriptor(method->descriptor, method->owner->loader, declared->owner->loader);
    if (!type) return true;
    PARTY(selected, method->owner);
    PARTY(super, declared->owner);
    AUTO_FREE char *class_name = class_external_name(klass);
    AUTO_FREE char *name = method_external_name(declared->owner, method->name, method->descriptor);
    return exception_throw(t, EXC_LinkageError,
                           "loader constraint violation in interface itable initialization for class %s: when "
                           "selecting method '%s' the class loader %s for super interface %s, and the class loader %s "
                           "of the selected method's %s, %s have different Class objects for the type %s used in the "
                           "signature (%s; %s)",
                           class_name, name, super.loader, super.name, selected.loader, class_kind(method->owner),
                           selected.name, name_with_dots(type), super.place, selected.place);
}

/* Whether all the code that the class inherits is from its own loader. */
static bool has_one_loader(const Class *klass) {
    for (const Class *super = klass->super; super->super; super = super->super)
        if (super->loader != klass->loader) return false;
    for (uint32_t i = 0; i < klass->interface_count; i++)
        if (klass->interfaces[i]->has_default_methods && klass->interfaces[i]->loader != klass->loader) return false;
    return true;
}

static bool check_interfaces(Thread *t, const Class *klass, bool (*check)(Thread *, const Class *, const Method *)) {
    for (uint32_t i = 0; i < klass->interface_count; i++) {
        const Class *interface = klass->interfaces[i];
        if (interface->loader == klass->loader && has_one_loader(klass)) continue;
        for (const Method *method = interface->methods; method < interface->methods + interface->file.method_count;
             method++)
            if (!(method->access & (ACC_STATIC | ACC_PRIVATE)) && !check(t, klass, method)) return false;
    }
    return true;
}

bool constraints_check_overrides(Thread *t, Class *klass) {
    if (klass->loader == boot_loader || class_is_interface(klass)) return true;
    for (uint32_t i = 0; i < klass->super->vtable_length; i++) {
        const Method *method = low_to(klass->vtable[i]), *overridden = low_to(klass->super->vtable[i]);
        if (method != overridden && !check_override(t, klass, method, overridden)) return false;
    }
    return check_interfaces(t, klass, check_inherited_override) && check_interfaces(t, klass, check_implementation);
}

bool constraints_check_record(Thread *t, Loader *loader, Class *klass) {
    Group *group = find_group(klass->name, loader);
    if (!group) return true;
    if (!group->klass) group->klass = klass;
    if (group->klass == klass) return true;
    PARTY(existing, group->klass);
    AUTO_FREE char *wanting = module_describe_loader(loader);
    return exception_throw(t, EXC_LinkageError,
                           "loader constraint violation: loader %s wants to load %s %s. A different %s with the same "
                           "name was previously loaded by %s. (%s)",
                           wanting, class_kind(klass), existing.name, class_kind(group->klass), existing.loader,
                           existing.place);
}

/* False if too little is left of the group to constrain anything. */
static bool drop_dying_members(Group *group) {
    if (group->klass && loader_is_dying(group->klass->holder)) group->klass = NULL;
    size_t kept = 0;
    FOR_EACH (member, group->members)
        if (!loader_is_dying(*member)) group->members.items[kept++] = *member;
    group->members.count = kept;
    return kept >= 2;
}

void constraints_forget_unmarked(void) {
    Map survivors = {0};
    for (uint32_t i = 0; i < groups_by_name.capacity; i++) {
        const MapEntry *entry = &groups_by_name.entries[i];
        for (Group *group = entry->key ? entry->value : NULL, *next; group; group = next) {
            next = group->next;
            if (drop_dying_members(group)) {
                link_group(&survivors, group);
                continue;
            }
            symbol_release(group->name);
            VEC_FREE(group->members);
            free(group);
        }
    }
    map_free(&groups_by_name);
    groups_by_name = survivors;
}
