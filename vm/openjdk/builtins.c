#include "vm/openjdk/builtins.h"

#include "vm/base/vec.h"

#include <string.h>

/* The linker gathers the rows of all files between these two. */
extern const Builtins *const first_row[] __asm__("__start_builtins") __attribute__((visibility("hidden")));
extern const Builtins *const last_row[] __asm__("__stop_builtins") __attribute__((visibility("hidden")));

typedef VEC(const Builtins *) Rows;

static const Rows *rows_of(const Class *klass) {
    static Map rows_by_name;
    static const Rows none;
    for (const Builtins *const *row = rows_by_name.count ? last_row : first_row; row < last_row; row++) {
        const Symbol *name = symbol_of((*row)->class_name);
        Rows *rows = map_get(&rows_by_name, MAP_KEY(name));
        if (!rows) map_put(&rows_by_name, MAP_KEY(name), rows = checked_calloc(1, sizeof *rows));
        VEC_PUSH(*rows, *row);
    }
    const Rows *rows = klass->loader == boot_loader ? map_get(&rows_by_name, MAP_KEY(klass->name)) : NULL;
    return rows ? rows : &none;
}

static bool names(const Method *method, const char *name, const char *descriptor) {
    return name[0] == method->name->text[0] && strcmp(name, method->name->text) == 0 &&
           strcmp(descriptor, method->descriptor->text) == 0;
}

void *builtins_native(const Method *method) {
    const Rows *rows = rows_of(method->owner);
    FOR_EACH (row, *rows)
        for (const Native *native = (*row)->natives; native && native->name; native++)
            if (names(method, native->name, native->descriptor)) return native->function;
    return NULL;
}

IntrinsicFunction builtins_intrinsic(const Method *method) {
    const Rows *rows = rows_of(method->owner);
    FOR_EACH (row, *rows)
        for (const Intrinsic *intrinsic = (*row)->intrinsics; intrinsic && intrinsic->name; intrinsic++)
            if (names(method, intrinsic->name, intrinsic->descriptor)) return intrinsic->function;
    return NULL;
}

void builtins_class_linked(Class *klass) {
    const Rows *rows = rows_of(klass);
    FOR_EACH (row, *rows)
        if ((*row)->on_linked) (*row)->on_linked(klass);
}
