/* reflect_records.c: makes the RecordComponent objects of a record class. */
#include "vm/loader/boot_lookup.h"
#include "vm/loader/member_lookup.h"
#include "vm/openjdk/classes/class_natives.h"
#include "vm/openjdk/native_support.h"
#include "vm/openjdk/reflection/reflect_objects.h"

static Object *component_accessor(Thread *t, const Class *record, const Symbol *name, const Symbol *type) {
    AUTO_FREE char *text = checked_format("()%s", type->text);
    SCOPED_SYMBOL descriptor = symbol_of(text);
    Method *accessor = lookup_method(record, name, descriptor);
    return accessor ? reflect_new_method(t, accessor) : NULL;
}

/* `info` is a record_component_info. */
static Object *new_component(Thread *t, Class *klass, const Class *record, const uint8_t *info) {
    HANDLE_SCOPE(t);
    const Symbol *name = class_symbol(record, read_u2(info));
    const Symbol *type = class_symbol(record, read_u2(info + 2));
    uint32_t attributes = info + 4 - record->file.bytes;
    Handle object = native_new_object(t, klass);
    bool filled =
        object && native_set_field(t, object, BOOT_FIELD(klass, "clazz"), class_mirror(record)) &&
        native_set_field(t, object, BOOT_FIELD(klass, "name"), native_intern_symbol(t, name)) &&
        native_set_field(t, object, BOOT_FIELD(klass, "type"), reflect_type_mirror(t, record, type->text)) &&
        native_set_field(t, object, BOOT_FIELD(klass, "accessor"), component_accessor(t, record, name, type)) &&
        native_set_field(t, object, BOOT_FIELD(klass, "signature"), native_generic_signature(t, record, attributes)) &&
        native_set_field(t, object, BOOT_FIELD(klass, "annotations"),
                         native_attribute_bytes(t, record, attributes, ANNOTATIONS)) &&
        native_set_field(t, object, BOOT_FIELD(klass, "typeAnnotations"),
                         native_attribute_bytes(t, record, attributes, TYPE_ANNOTATIONS));
    return filled ? handle_get(object) : NULL;
}

EXPORT Handle JVM_GetRecordComponents(Thread *t, Handle mirror) {
    const Class *record = class_of_handle(mirror);
    if (!class_natives_is_record(record)) return NULL;
    const uint8_t *body = class_attribute(record, "Record").data;
    Class *klass = BOOT_CLASS(t, "java/lang/reflect/RecordComponent");
    Handle array = native_new_array(t, klass, read_u2(body));
    const uint8_t *info = body + 2;
    for (int32_t i = 0; !t->exception && i < read_u2(body); i++, info = classfile_next_component(&record->file, info))
        native_set_element(t, array, i, new_component(t, klass, record, info));
    return array;
}
