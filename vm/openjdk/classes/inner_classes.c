#include "vm/openjdk/classes/inner_classes.h"

#include "vm/core/exception.h"
#include "vm/loader/resolve.h"
#include "vm/openjdk/native_support.h"

/* A row of InnerClasses: constant-pool indices, of which `outer` and `name` may be 0, and flags. */
typedef struct {
    uint16_t inner, outer, name, access;
} InnerClass;

typedef struct {
    const uint8_t *next;
    uint16_t remaining;
} InnerCursor;

static InnerCursor rows_of(const Class *klass) {
    Bytes body = class_attribute(klass, "InnerClasses");
    return body.data ? (InnerCursor){body.data + 2, read_u2(body.data)} : (InnerCursor){0};
}

static bool next_row(InnerCursor *cursor, InnerClass *row) {
    if (!cursor->remaining) return false;
    const uint8_t *p = cursor->next;
    *row = (InnerClass){read_u2(p), read_u2(p + 2), read_u2(p + 4), read_u2(p + 6)};
    *cursor = (InnerCursor){p + 8, cursor->remaining - 1};
    return true;
}

/* Whether a class constant of `holder` has the name of `klass`. This loads nothing. */
static bool names(const Class *holder, uint16_t index, const Class *klass) {
    if (!index) return false;
    if (holder == klass && index == klass->file.this_class) return true;
    return bytes_equal(classfile_class_name(&holder->file, index), symbol_bytes(klass->name));
}

static bool resolves_to(Thread *t, Class *holder, uint16_t index, const Class *klass) {
    return names(holder, index, klass) && resolve_class(t, holder, index) == klass;
}

static bool find_own_row(const Class *klass, InnerClass *row) {
    for (InnerCursor rows = rows_of(klass); next_row(&rows, row);)
        if (names(klass, row->inner, klass)) return true;
    return false;
}

int32_t inner_classes_modifiers(Class *klass) {
    enum { VISIBILITY = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED };
    if (class_is_primitive(klass)) return ACC_PUBLIC | ACC_FINAL | ACC_ABSTRACT;
    if (class_is_array(klass))
        return (inner_classes_modifiers(class_element(klass)) & VISIBILITY) | ACC_FINAL | ACC_ABSTRACT;
    InnerClass row;
    if (!find_own_row(klass, &row)) return klass->access & ~ACC_SUPER;
    return (classfile_class_access(&klass->file, row.access) & ~ACC_SUPER) | (row.access & (VISIBILITY | ACC_STATIC));
}

static bool check_outer_agrees(Thread *t, Class *outer, const Class *inner, bool is_member) {
    InnerClass row;
    for (InnerCursor rows = rows_of(outer); !t->exception && next_row(&rows, &row);) {
        bool same_kind = is_member ? resolves_to(t, outer, row.outer, outer) : !row.outer;
        if (same_kind && resolves_to(t, outer, row.inner, inner)) return true;
    }
    if (t->exception) return false;
    AUTO_FREE char *outer_name = class_external_name(outer);
    AUTO_FREE char *inner_name = class_external_name(inner);
    return exception_throw(t, EXC_IncompatibleClassChangeError, "%s and %s disagree on InnerClasses attribute",
                           outer_name, inner_name);
}

EXPORT Handle JVM_GetDeclaringClass(Thread *t, Handle mirror) {
    Class *klass = class_of_handle(mirror);
    InnerClass row;
    if (!find_own_row(klass, &row)) return NULL;
    const uint8_t *enclosing = class_attribute(klass, "EnclosingMethod").data;
    if (!row.outer && !enclosing) return NULL;
    Class *outer = resolve_class(t, klass, row.outer ? row.outer : read_u2(enclosing));
    if (!outer || !check_outer_agrees(t, outer, klass, row.outer)) return NULL;
    return row.outer ? handle_of_class(t, outer) : NULL;
}

EXPORT Handle JVM_GetDeclaredClasses(Thread *t, Handle mirror) {
    Class *klass = class_of_handle(mirror);
    ClassList members = {0};
    InnerClass row;
    for (InnerCursor rows = rows_of(klass); !t->exception && next_row(&rows, &row);) {
        if (!row.inner || !resolves_to(t, klass, row.outer, klass)) continue;
        Class *member = resolve_class(t, klass, row.inner);
        if (member) VEC_PUSH(members, member);
    }
    return native_take_class_list(t, &members);
}

EXPORT Handle JVM_GetSimpleBinaryName(Thread *t, Handle mirror) {
    Class *klass = class_of_handle(mirror);
    InnerClass row;
    if (!find_own_row(klass, &row) || !row.name) return NULL;
    return handle_new(t, native_intern_symbol(t, class_symbol(klass, row.name)));
}

/* {class, method name, method descriptor}; the last two are null in an initialiser. */
EXPORT Handle JVM_GetEnclosingMethodInfo(Thread *t, Handle mirror) {
    Class *klass = class_of_handle(mirror);
    const uint8_t *enclosing = class_attribute(klass, "EnclosingMethod").data;
    Class *outer = enclosing ? resolve_class(t, klass, read_u2(enclosing)) : NULL;
    Handle info = outer ? native_new_array(t, known.Object, 3) : NULL;
    if (!info) return NULL;
    native_set_element(t, info, 0, class_mirror(outer));
    if (!read_u2(enclosing + 2)) return info;
    const uint8_t *name_and_type = classfile_constant(&klass->file, read_u2(enclosing + 2));
    if (native_set_element(t, info, 1, native_utf8_string(t, klass, read_u2(name_and_type))))
        native_set_element(t, info, 2, native_utf8_string(t, klass, read_u2(name_and_type + 2)));
    return info;
}
