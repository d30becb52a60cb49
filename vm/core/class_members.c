/* class_members.c: finds a class's own fields and methods by name, through a hash table if it has many. */
#include "vm/core/class.h"

enum { LEAST_INDEXED = 256 };

/* The fields or the methods. Their table, in which a member is its number plus 1, lies directly after them. */
typedef struct {
    char *first;
    size_t stride, name_offset, descriptor_offset;
    uint32_t count;
} Members;

#define MEMBERS(Type, array, count) \
    ((Members){(char *)(array), sizeof(Type), offsetof(Type, name), offsetof(Type, descriptor), count})

static Members fields_of(const Class *klass) { return MEMBERS(Field, klass->fields, klass->file.field_count); }
static Members methods_of(const Class *klass) { return MEMBERS(Method, klass->methods, klass->file.method_count); }

static char *member_at(Members members, uint32_t number) { return members.first + number * members.stride; }
static const Symbol *symbol_at(const char *member, size_t offset) { return *(Symbol *const *)(member + offset); }

static uint32_t table_length(uint32_t count) { return count < LEAST_INDEXED ? 0 : 2 * count; }

size_t class_members_bytes(uint32_t count, size_t member_bytes) {
    return count * member_bytes + table_length(count) * sizeof(uint16_t);
}

static inline bool matches(Members members, uint32_t number, const Symbol *name, const Symbol *descriptor) {
    const char *member = member_at(members, number);
    return symbol_at(member, members.name_offset) == name &&
           (!descriptor || symbol_at(member, members.descriptor_offset) == descriptor);
}

/* The member's entry, or the empty one where it belongs. */
static uint16_t *entry_for(Members members, const Symbol *name, const Symbol *descriptor) {
    uint16_t *table = (uint16_t *)member_at(members, members.count);
    uint32_t length = table_length(members.count);
    uint32_t i = (uint32_t)((((uint64_t)name->hash << 32 | descriptor->hash) * GOLDEN_RATIO) >> 32) % length;
    while (table[i] && !matches(members, table[i] - 1, name, descriptor)) i = (i + 1) % length;
    return &table[i];
}

static void fill_table(Members members) {
    for (uint32_t number = 0; table_length(members.count) && number < members.count; number++) {
        const char *member = member_at(members, number);
        *entry_for(members, symbol_at(member, members.name_offset), symbol_at(member, members.descriptor_offset)) =
            number + 1;
    }
}

void class_index_members(Class *klass) {
    fill_table(fields_of(klass));
    fill_table(methods_of(klass));
}

static inline void *find(Members members, const Symbol *name, const Symbol *descriptor) {
    if (name && descriptor && table_length(members.count)) {
        uint16_t entry = *entry_for(members, name, descriptor);
        return entry ? member_at(members, entry - 1) : NULL;
    }
    for (uint32_t number = 0; number < members.count; number++)
        if (matches(members, number, name, descriptor)) return member_at(members, number);
    return NULL;
}

Field *class_declared_field(const Class *klass, const Symbol *name, const Symbol *descriptor) {
    return find(fields_of(klass), name, descriptor);
}

Method *class_declared_method(const Class *klass, const Symbol *name, const Symbol *descriptor) {
    return find(methods_of(klass), name, descriptor);
}
