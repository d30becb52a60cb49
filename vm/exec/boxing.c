#include "vm/exec/boxing.h"

#include "vm/classfile/descriptor.h"
#include "vm/loader/class_init.h"
#include "vm/memory/heap.h"

/* A wrapper's one field comes straight after the header, where its alignment allows. */
static uint32_t value_offset(char type) { return ALIGN_UP((uint32_t)OBJECT_HEADER_BYTES, type_size(type)); }

Object *box_new(Thread *t, char type, Value value) {
    Class *klass = known.boxes[(uint8_t)type];
    Object *box = class_initialize(t, klass) ? object_new(t, klass) : NULL;
    if (box) object_store(box, value_offset(type), type, value);
    return box;
}

char box_open(const Object *box, Value *value) {
    for (const char *type = "IJZDCFBS"; box && *type; type++) {
        if (object_class(box) != known.boxes[(uint8_t)*type]) continue;
        *value = object_load(box, value_offset(*type), *type);
        return *type;
    }
    return 0;
}
