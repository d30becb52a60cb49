/* verify_types.c: gives each class name one number, and decides which types are assignable to which. */
#include "vm/classfile/descriptor.h"
#include "vm/classfile/verify_context.h"

#include <string.h>

static Type *name_slot(const Verifier *v, Bytes name) {
    for (uint32_t at = bytes_hash(name);; at++) {
        Type *slot = &v->name_table[at & (v->name_table_size - 1)];
        if (!*slot || bytes_equal(verify_name_of(v, *slot), name)) return slot;
    }
}

static void grow_name_table(Verifier *v) {
    v->name_table_size = MAX(256, 4 * v->name_table_size);
    v->name_table = ARENA_NEW(&v->arena, Type, v->name_table_size);
    for (uint32_t i = 0; i < v->names.count; i++) *name_slot(v, v->names.items[i].text) = TYPE_NAMED + i;
}

/* The name must outlive the verifier. */
static Type type_named(Verifier *v, Bytes name) {
    if (2 * v->names.count >= v->name_table_size) grow_name_table(v);
    Type *slot = name_slot(v, name);
    if (!*slot) {
        *slot = TYPE_NAMED + v->names.count;
        VEC_PUSH(v->names, (TypeName){name, NULL});
    }
    return *slot;
}

Type verify_type_of_text(Verifier *v, const char *name) { return type_named(v, bytes_of_text(name)); }

void verify_types_open(Verifier *v) {
    verify_type_of_text(v, "java/lang/Object");
    verify_type_of_text(v, "java/lang/Throwable");
    v->class_types = ARENA_NEW(&v->arena, Type, v->file->constant_count);
    v->signatures = ARENA_NEW(&v->arena, const Signature *, v->file->constant_count);
    v->this_type = v->class_types[v->file->this_class] = type_named(v, v->host->name);
}

Type verify_type_of_class(Verifier *v, uint16_t index) {
    if (!v->class_types[index]) v->class_types[index] = type_named(v, classfile_class_name(v->file, index));
    return v->class_types[index];
}

uint32_t verify_dimensions(const Verifier *v, Type type) {
    uint32_t dimensions = 0;
    if (type >= TYPE_NAMED)
        while (verify_name_of(v, type).data[dimensions] == '[') dimensions++;
    return dimensions;
}

Type verify_array_of(Verifier *v, Type component) {
    Bytes name = verify_name_of(v, component);
    bool is_class = name.data[0] != '[';
    uint8_t *text = arena_alloc(&v->arena, name.length + 3);
    text[0] = '[';
    text[1] = 'L';
    text[name.length + 2] = ';';
    memcpy(text + 1 + is_class, name.data, name.length);
    return type_named(v, (Bytes){text, name.length + (is_class ? 3 : 1)});
}

static Type type_of_descriptor(Verifier *v, const uint8_t *text, uint32_t length) {
    switch (*text) {
    case 'L': return type_named(v, (Bytes){text + 1, length - 2});
    case '[': return type_named(v, (Bytes){text, length});
    case 'J': return TYPE_LONG;
    case 'D': return TYPE_DOUBLE;
    case 'F': return TYPE_FLOAT;
    case 'V': return TYPE_TOP;
    default: return TYPE_INT;
    }
}

Type verify_component_of(Verifier *v, Type array) {
    Bytes name = verify_name_of(v, array);
    return name.length > 2 ? type_of_descriptor(v, name.data + 1, name.length - 1) : TYPE_TOP;
}

static const uint8_t *skip_type(const uint8_t *p) { return (const uint8_t *)descriptor_skip((const char *)p); }

const Signature *verify_signature(Verifier *v, uint16_t descriptor) {
    if (v->signatures[descriptor]) return v->signatures[descriptor];
    Bytes text = classfile_utf8(v->file, descriptor);
    const uint8_t *p = text.data;
    uint32_t count = *p == '(' ? descriptor_parameter_slots((const char *)p) : 0;
    Signature *signature = arena_alloc(&v->arena, sizeof *signature + count * sizeof(Type));
    if (*p == '(') {
        for (p++; *p != ')'; p = skip_type(p)) {
            Type type = type_of_descriptor(v, p, skip_type(p) - p);
            signature->slots[signature->count++] = type;
            if (type_takes_two(type)) signature->slots[signature->count++] = type + 1;
        }
        p++;
    }
    signature->result = type_of_descriptor(v, p, text.data + text.length - p);
    return v->signatures[descriptor] = signature;
}

void *verify_load(Verifier *v, Type named) {
    if (!verify_ok(v)) return NULL;
    TypeName *name = &v->names.items[named - TYPE_NAMED];
    if (!name->klass) name->klass = v->host->load(v->host->context, name->text);
    if (!name->klass) v->verdict = VERIFY_LOAD_FAILED;
    return name->klass;
}

/* Any class passes for an interface, which invokeinterface checks instead. */
static bool is_assignable_to_class(Verifier *v, Type from, Type to, bool to_reach_protected) {
    void *target = verify_load(v, to);
    if (!target) return false;
    bool is_array = verify_dimensions(v, from) > 0;
    if (v->host->is_interface(target) && !(to_reach_protected && from == TYPE_OBJECT))
        return !is_array || to == verify_type_of_text(v, "java/lang/Cloneable") ||
               to == verify_type_of_text(v, "java/io/Serializable");
    void *source = is_array ? NULL : verify_load(v, from);
    return source && v->host->is_subclass(source, target);
}

bool verify_is_assignable_slowly(Verifier *v, Type from, Type to, bool to_reach_protected) {
    if (to == ANY_REFERENCE) return from >= TYPE_NULL;
    if (to == ANY_CATEGORY_1) return from >= TYPE_INT;
    if (to == ANY_CATEGORY_2) return type_takes_two(from);
    if (to < TYPE_NAMED) return false;
    if (from < TYPE_NAMED) return from == TYPE_NULL;
    if (from == to || to == TYPE_OBJECT) return true;
    if (!verify_dimensions(v, to)) return is_assignable_to_class(v, from, to, to_reach_protected);
    if (!verify_dimensions(v, from)) return false;
    Type from_component = verify_component_of(v, from);
    return verify_is_assignable_slowly(v, from_component, verify_component_of(v, to), to_reach_protected);
}
