#include "vm/tools/map/map_stacks.h"

#include "vm/classfile/descriptor.h"
#include "vm/memory/gate.h"
#include "vm/threads/java_thread.h"
#include "vm/tools/json_text.h"
#include "vm/tools/map/map_objects.h"
#include "vm/tools/trace/stepper.h"

#include <inttypes.h>

enum { MOST_THREADS = 4, INNER_FRAMES = 4, MOST_VALUES = 12 };

bool map_stacks_is_program(const Class *klass) {
    return klass->loader != boot_loader && !klass->from_image && !klass->hidden && !class_is_array(klass);
}

static bool is_program_frame(const Frame *frame) { return map_stacks_is_program(frame_method(frame)->owner); }

static void put_named(JsonList *list, const char *name, char type, Value value) {
    if (list->count < MOST_VALUES) map_objects_put_value(json_list_next(list), name, type, value);
}

static void put_local(const FrameValue *local, void *list) {
    AUTO_FREE char *name = local->name.data ? checked_format("%.*s", (int)local->name.length, local->name.data)
                                            : checked_format("%u", local->slot);
    put_named(list, name, local->type, local->value);
}

static void put_operand(const FrameValue *operand, void *list) { put_named(list, NULL, operand->type, operand->value); }

static void put_frame(FILE *out, const Frame *frame, bool with_operands) {
    const Method *method = frame_method(frame);
    const Symbol *source = class_source_file(method->owner);
    AUTO_FREE char *owner = class_external_name(method->owner);
    AUTO_FREE char *name = checked_format("%s.%s", owner, method->name->text);
    fputs("{\"method\":", out);
    json_text_put(out, name);
    fputs(",\"file\":", out);
    json_text_put(out, source ? source->text : "");
    fprintf(out, ",\"line\":%d,\"pc\":%d,\"native\":%d,", method_line_number(method, frame_bci(frame)),
            frame_bci(frame), (method->access & ACC_NATIVE) != 0);
    JsonList list = json_list_open(out, "locals");
    stepper_visit_locals(frame, put_local, &list);
    if (with_operands) {
        fputs("],", out);
        list = json_list_open(out, "operands");
        stepper_visit_operands(frame, put_operand, &list);
    }
    fputs("]}", out);
}

static const Frame *outermost_program_frame(const Thread *t) {
    const Frame *found = NULL;
    FOR_EACH_FRAME (frame, t)
        if (is_program_frame(frame)) found = frame;
    return found;
}

bool map_stacks_run_program(void) {
    FOR_EACH_THREAD (t)
        if (outermost_program_frame(t)) return true;
    return false;
}

/* The innermost few of the program's frames and its outermost, with a count in place of each run of others. */
static void put_frames(FILE *out, const Thread *t, bool with_operands) {
    const Frame *outermost = outermost_program_frame(t);
    JsonList list = json_list_open(out, "frames");
    size_t shown = 0, skipped = 0;
    FOR_EACH_FRAME (frame, t) {
        if (frame != outermost && (shown == INNER_FRAMES || !is_program_frame(frame))) {
            skipped++;
            continue;
        }
        if (skipped) fprintf(json_list_next(&list), "{\"skipped\":%zu,\"jdk\":%d}", skipped, shown < INNER_FRAMES);
        put_frame(json_list_next(&list), frame, with_operands && frame == t->frame);
        skipped = 0;
        shown++;
        if (frame == outermost) break;
    }
    fputc(']', out);
}

static void put_thread(JsonList *list, const Thread *t, bool with_operands) {
    if (list->count == MOST_THREADS || !t->object || !outermost_program_frame(t)) return;
    FILE *out = json_list_next(list);
    AUTO_FREE char *name = java_thread_name(t);
    int64_t used, limit;
    gate_usage(t, SPILLWAY_REGION_STACK, &used, &limit);
    fprintf(out, "{\"used\":%" PRId64 ",\"limit\":%" PRId64 ",\"name\":", used, limit);
    json_text_put(out, name);
    fputc(',', out);
    put_frames(out, t, with_operands);
    fputc('}', out);
}

static void put_statics(JsonList *list, const Class *klass) {
    for (const Field *field = klass->fields; field < klass->fields + klass->file.field_count; field++) {
        if (!(field->access & ACC_STATIC) || field->access & ACC_SYNTHETIC) continue;
        AUTO_FREE char *owner = class_external_name(klass);
        AUTO_FREE char *name = checked_format("%s.%s", owner, field->name->text);
        put_named(list, name, type_in_register(field->type),
                  object_load(class_mirror(klass), field->offset, field->type));
    }
}

static void put_handle(Object **root, void *list) {
    if (!*root || !map_stacks_is_program(object_class(*root))) return;
    AUTO_FREE char *name = checked_format("handle %p", (void *)root);
    put_named(list, name, 'L', REF_VALUE(*root));
}

void map_stacks_put(FILE *out, const Thread *running, bool with_operands) {
    JsonList list = json_list_open(out, "threads");
    put_thread(&list, running, with_operands);
    FOR_EACH_THREAD (t)
        if (t != running) put_thread(&list, t, false);
    fprintf(out, "],\"thread_count\":%" PRId64 ",", java_thread_counts.live);
    list = json_list_open(out, "statics");
    FOR_EACH_CLASS (klass)
        if (map_stacks_is_program(klass) && klass->state >= CLASS_INITIALIZING) put_statics(&list, klass);
    fputs("],", out);
    list = json_list_open(out, "handles");
    roots_visit(&strong_roots, put_handle, &list);
    fputs("],", out);
}
