#include "vm/tools/dump/hprof.h"

#include "vm/base/vec.h"
#include "vm/classfile/descriptor.h"
#include "vm/core/known.h"
#include "vm/core/revision.h"
#include "vm/jvmti/heap_graph.h"
#include "vm/memory/heap.h"
#include "vm/tools/dump/hprof_writer.h"
#include "vm/tools/dump/sites.h"
#include "vm/tools/dump/testimony.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { TAG_TEXT = 0x01, TAG_LOAD_CLASS = 0x02, TAG_FRAME = 0x04, TAG_TRACE = 0x05, TAG_HEAP_DUMP_END = 0x2C };
enum {
    ROOT_JNI_GLOBAL = 0x01,
    ROOT_JNI_LOCAL = 0x02,
    ROOT_JAVA_FRAME = 0x03,
    ROOT_STICKY_CLASS = 0x05,
    ROOT_MONITOR_USED = 0x07,
    ROOT_THREAD_OBJECT = 0x08,
    ROOT_UNKNOWN = 0xFF,
    DUMP_CLASS = 0x20,
    DUMP_INSTANCE = 0x21,
    DUMP_OBJECT_ARRAY = 0x22,
    DUMP_PRIMITIVE_ARRAY = 0x23,
};
/* Our own addition to the format: a record of JSON, and trace serial numbers that stand for a site and a phase. */
enum { TAG_TESTIMONY = 0x53, SITE_TRACES = 1 << 30 };
enum { ID = HPROF_ID_BYTES, EMPTY_TRACE = 1, NATIVE_LINE = -3, MAX_STATICS = UINT16_MAX };

/* A static field, or something else that a class holds, shown as a static whose name is in angle brackets. */
typedef struct {
    const Symbol *name;
    char type;
    Value value;
} Static;

typedef struct {
    HprofWriter out;
    const Thread *ran_out;
    Map texts;   /* the Symbols that are written, each of which it holds */
    Map serials; /* of classes and threads */
    uintptr_t frame_count;
    VEC(Static) statics; /* of one class */
    const Object *object;
} Dump;

static uint8_t type_code(char type) {
    return type == 'L' ? 2 : (uint8_t)(FIRST_ARRAY_TYPE_CODE + strcspn(ARRAY_TYPES, (char[]){type, 0}));
}
static uint32_t value_bytes(char type) { return type == 'L' ? ID : type_size(type); }
static uint32_t serial_of(const Dump *dump, const void *key) {
    return (uintptr_t)map_get(&dump->serials, MAP_KEY(key));
}
static uint32_t trace_of(const Object *object) {
    Birth birth = sites_of(object);
    return birth.site > SITE_BOOKKEEPING ? SITE_TRACES + birth.site * SITE_PHASES + birth.phase : EMPTY_TRACE;
}
static const Object *id_of_class(const Class *klass) { return klass ? class_mirror(klass) : NULL; }

/* Readers want all texts before the first segment, so each is asked for once beforehand. */
static const Symbol *text_id(Dump *dump, const char *text) {
    SCOPED_SYMBOL symbol = symbol_of(text);
    if (map_get(&dump->texts, MAP_KEY(symbol))) return symbol;
    map_put(&dump->texts, MAP_KEY(symbol), symbol_retain(symbol));
    hprof_record(&dump->out, TAG_TEXT, ID + symbol->length);
    hprof_id(&dump->out, symbol);
    hprof_bytes(&dump->out, symbol->text, symbol->length);
    return symbol;
}

static void add_held(const HeapEdge *edge, void *context) {
    Dump *dump = context;
    bool is_mirror_field =
        edge->kind == JVMTI_HEAP_REFERENCE_FIELD && edge->target != *mirror_class(dump->object)->loader->object;
    if (!is_mirror_field && edge->kind != JVMTI_HEAP_REFERENCE_CONSTANT_POOL) return;
    AUTO_FREE char *name = checked_format("<%s>", edge->field ? edge->field->name->text : "resolved_reference");
    if (dump->statics.count < MAX_STATICS)
        VEC_PUSH(dump->statics, (Static){text_id(dump, name), 'L', REF_VALUE(edge->target)});
}

static void gather_statics(Dump *dump, const Class *klass) {
    dump->statics.count = 0;
    dump->object = class_mirror(klass);
    for (const Field *field = klass->fields; field < klass->fields + klass->file.field_count; field++) {
        const Symbol *name = text_id(dump, field->name->text);
        if (field->access & ACC_STATIC)
            VEC_PUSH(dump->statics, (Static){name, field->type, object_load(dump->object, field->offset, field->type)});
    }
    heap_graph_visit_references(class_mirror(klass), add_held, dump);
}

static void write_class_texts(Dump *dump, const Class *klass) {
    text_id(dump, klass->name->text);
    gather_statics(dump, klass);
}

static void write_load_class(Dump *dump, const Class *klass) {
    map_put(&dump->serials, MAP_KEY(klass), (void *)(uintptr_t)(dump->serials.count + 1));
    hprof_record(&dump->out, TAG_LOAD_CLASS, 2 * (4 + ID));
    hprof_u4(&dump->out, serial_of(dump, klass));
    hprof_id(&dump->out, class_mirror(klass));
    hprof_u4(&dump->out, EMPTY_TRACE);
    hprof_id(&dump->out, klass->name);
}

static const Symbol *source_id(Dump *dump, const Method *method) {
    const Symbol *source = class_source_file(method->owner);
    return text_id(dump, source ? source->text : "Unknown Source");
}

static void write_method_texts(Dump *dump, const Method *method, int32_t bci) {
    text_id(dump, method->name->text);
    text_id(dump, method->descriptor->text);
    source_id(dump, method);
}

static void write_frame(Dump *dump, const Method *method, int32_t bci) {
    hprof_record(&dump->out, TAG_FRAME, 4 * ID + 2 * 4);
    hprof_id(&dump->out, (void *)++dump->frame_count);
    hprof_id(&dump->out, method->name);
    hprof_id(&dump->out, method->descriptor);
    hprof_id(&dump->out, source_id(dump, method));
    hprof_u4(&dump->out, serial_of(dump, class_original(method->owner)));
    hprof_u4(&dump->out, method->access & ACC_NATIVE ? NATIVE_LINE : method_line_number(method, bci));
}

static void visit_stack(Dump *dump, const Thread *t, void (*visit)(Dump *, const Method *, int32_t bci)) {
    if (t == dump->ran_out)
        visit(dump, class_declared_method(known.OutOfMemoryError, SYMBOL("<init>"), SYMBOL("()V")), 0);
    FOR_EACH_FRAME (frame, t) visit(dump, frame_method(frame), frame_bci(frame));
}

/* Of the frames written since `frames_before`. */
static void write_trace(Dump *dump, uint32_t thread_serial, uintptr_t frames_before) {
    uint32_t count = (uint32_t)(dump->frame_count - frames_before);
    hprof_record(&dump->out, TAG_TRACE, 3 * 4 + count * ID);
    hprof_u4(&dump->out, EMPTY_TRACE + thread_serial);
    hprof_u4(&dump->out, thread_serial);
    hprof_u4(&dump->out, count);
    while (frames_before < dump->frame_count) hprof_id(&dump->out, (void *)++frames_before);
}

static void write_traces(Dump *dump) {
    uintptr_t serial = 0;
    write_trace(dump, serial, 0);
    FOR_EACH_THREAD (t) {
        if (!t->object) continue;
        uintptr_t frames_before = dump->frame_count;
        map_put(&dump->serials, MAP_KEY(t), (void *)++serial);
        visit_stack(dump, t, write_frame);
        write_trace(dump, serial, frames_before);
    }
}

static uint32_t instance_value_bytes(const Class *klass) {
    uint32_t bytes = 0;
    for (; klass; klass = klass->super)
        for (const Field *field = klass->fields; field < klass->fields + klass->file.field_count; field++)
            if (!(field->access & ACC_STATIC)) bytes += value_bytes(field->type);
    return bytes;
}

static void write_class(Dump *dump, const Class *klass) {
    HprofWriter *out = &dump->out;
    gather_statics(dump, klass);
    uint32_t instance_fields = 0, length = 7 * ID + 2 * 4 + 3 * 2;
    for (uint32_t i = 0; i < klass->file.field_count; i++) instance_fields += !(klass->fields[i].access & ACC_STATIC);
    FOR_EACH (each, dump->statics) length += ID + 1 + value_bytes(each->type);
    hprof_subrecord(out, DUMP_CLASS, length + instance_fields * (ID + 1));
    hprof_id(out, class_mirror(klass));
    hprof_u4(out, EMPTY_TRACE);
    const Object *ids[] = {id_of_class(klass->super),
                           *klass->loader->object,
                           object_get_ref(class_mirror(klass), known.class_vm_signers),
                           object_get_ref(class_mirror(klass), known.class_vm_protection_domain),
                           NULL,
                           NULL};
    for (size_t i = 0; i < COUNT_OF(ids); i++) hprof_id(out, ids[i]);
    hprof_u4(out, instance_value_bytes(klass));
    hprof_u2(out, 0); /* constants */
    hprof_u2(out, dump->statics.count);
    FOR_EACH (each, dump->statics) {
        hprof_id(out, each->name);
        hprof_u1(out, type_code(each->type));
        hprof_number(out, each->value.bits, value_bytes(each->type));
    }
    hprof_u2(out, instance_fields);
    for (const Field *field = klass->fields; field < klass->fields + klass->file.field_count; field++) {
        if (field->access & ACC_STATIC) continue;
        hprof_id(out, field->name);
        hprof_u1(out, type_code(field->type));
    }
}

static void write_field_value(const Field *field, jint index, void *context) {
    Dump *dump = context;
    hprof_number(&dump->out, object_load(dump->object, field->offset, field->type).bits, value_bytes(field->type));
}

static void write_instance(Dump *dump, const Object *object) {
    uint32_t bytes = instance_value_bytes(object_class(object));
    hprof_subrecord(&dump->out, DUMP_INSTANCE, 2 * (ID + 4) + bytes);
    hprof_id(&dump->out, object);
    hprof_u4(&dump->out, trace_of(object));
    hprof_id(&dump->out, class_mirror(object_class(object)));
    hprof_u4(&dump->out, bytes);
    dump->object = object;
    heap_graph_visit_fields(object, write_field_value, dump);
}

/* An array too long for one record is cut short, as HotSpot cuts it. */
static void write_array(HprofWriter *out, const Object *array) {
    const Class *klass = object_class(array);
    char type = klass->component->type;
    uint32_t element = value_bytes(type), header = ID + 2 * 4 + (type == 'L' ? ID : 1);
    uint32_t length = MIN((uint32_t)array->length, (UINT32_MAX - 1 - header) / element);
    hprof_subrecord(out, type == 'L' ? DUMP_OBJECT_ARRAY : DUMP_PRIMITIVE_ARRAY, header + length * element);
    hprof_id(out, array);
    hprof_u4(out, trace_of(array));
    hprof_u4(out, length);
    if (type == 'L')
        hprof_id(out, class_mirror(klass));
    else
        hprof_u1(out, type_code(type));
    if (element == 1) hprof_bytes(out, ARRAY_DATA(char, array), length);
    for (size_t i = 0; element > 1 && i < length; i++)
        hprof_number(out, object_load(array, ARRAY_HEADER_BYTES + (i << klass->element_shift), type).bits, element);
}

static bool write_object(Object *object, void *context) {
    Dump *dump = context;
    const Class *mirrored = heap_graph_mirrored_class(object);
    if (class_is_array(object_class(object)))
        write_array(&dump->out, object);
    else if (!mirrored || class_is_primitive(mirrored))
        write_instance(dump, object);
    return !dump->out.error;
}

static uint8_t root_tag(const HeapEdge *root) {
    if (root->thread && !root->thread->object) return ROOT_UNKNOWN;
    switch (root->kind) {
    case JVMTI_HEAP_REFERENCE_JNI_GLOBAL: return ROOT_JNI_GLOBAL;
    case JVMTI_HEAP_REFERENCE_JNI_LOCAL: return ROOT_JNI_LOCAL;
    case JVMTI_HEAP_REFERENCE_STACK_LOCAL: return ROOT_JAVA_FRAME;
    case JVMTI_HEAP_REFERENCE_SYSTEM_CLASS: return ROOT_STICKY_CLASS;
    case JVMTI_HEAP_REFERENCE_MONITOR: return ROOT_MONITOR_USED;
    case JVMTI_HEAP_REFERENCE_THREAD: return ROOT_THREAD_OBJECT;
    default: return ROOT_UNKNOWN;
    }
}

static void write_root(const HeapEdge *root, void *context) {
    Dump *dump = context;
    uint8_t tag = root_tag(root);
    bool names_thread = tag == ROOT_THREAD_OBJECT || tag == ROOT_JAVA_FRAME || tag == ROOT_JNI_LOCAL;
    hprof_subrecord(&dump->out, tag, names_thread || tag == ROOT_JNI_GLOBAL ? 2 * ID : ID);
    hprof_id(&dump->out, root->target);
    if (tag == ROOT_JNI_GLOBAL) hprof_id(&dump->out, NULL);
    if (!names_thread) return;
    uint32_t serial = serial_of(dump, root->thread);
    hprof_u4(&dump->out, serial);
    if (tag == ROOT_THREAD_OBJECT)
        hprof_u4(&dump->out, EMPTY_TRACE + serial);
    else
        hprof_u4(&dump->out, tag == ROOT_JAVA_FRAME ? root->depth + (root->thread == dump->ran_out) : -1);
}

static void visit_classes(Dump *dump, void (*visit)(Dump *, const Class *)) {
    FOR_EACH_CLASS (klass)
        if (!class_is_primitive(klass)) visit(dump, klass);
}

static void write_testimony(Dump *dump) {
    AUTO_FREE char *text = testimony_text(dump->ran_out);
    if (!text) return;
    hprof_record(&dump->out, TAG_TESTIMONY, strlen(text));
    hprof_bytes(&dump->out, text, strlen(text));
}

static void write_records(Dump *dump) {
    write_testimony(dump);
    visit_classes(dump, write_class_texts);
    FOR_EACH_THREAD (t) visit_stack(dump, t, write_method_texts);
    visit_classes(dump, write_load_class);
    write_traces(dump);
    visit_classes(dump, write_class);
    heap_walk(write_object, dump);
    heap_graph_visit_roots(write_root, dump);
    hprof_record(&dump->out, TAG_HEAP_DUMP_END, 0);
}

bool hprof_write(const char *path, int gzip_level, const Thread *ran_out) {
    Dump dump = {.ran_out = ran_out};
    if (!hprof_open(&dump.out, path, gzip_level)) return false;
    write_records(&dump);
    for (uint32_t i = 0; i < dump.texts.capacity; i++)
        if (dump.texts.entries[i].key) symbol_release(dump.texts.entries[i].value);
    map_free(&dump.texts);
    map_free(&dump.serials);
    VEC_FREE(dump.statics);
    if (hprof_close(&dump.out)) return true;
    unlink(path);
    errno = dump.out.error;
    return false;
}
