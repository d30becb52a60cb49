#include "vm/jvmti/heap_graph.h"

#include "vm/core/known.h"

typedef struct {
    HeapEdgeVisitor visit;
    void *context;
    HeapEdge edge;
    Object *source;
} Walk;

static void report(Walk *walk, jvmtiHeapReferenceKind kind, Object *target) {
    walk->edge.kind = kind;
    walk->edge.target = target;
    if (target) walk->visit(&walk->edge, walk->context);
}

static void report_slot(Object **slot, void *context) { report(context, ((Walk *)context)->edge.kind, *slot); }

static void report_set(Walk *walk, jvmtiHeapReferenceKind kind, RootSet *set) {
    walk->edge.kind = kind;
    roots_visit(set, report_slot, walk);
}

static void report_register(Object **slot, void *context) {
    Walk *walk = context;
    const Frame *frame = walk->edge.frame;
    size_t index = (Value *)slot - frame->registers;
    bool is_local = frame->code->local_of_register && index < frame->code->stack_base;
    walk->edge.index = is_local ? frame->code->local_of_register[index] : -1;
    report(walk, JVMTI_HEAP_REFERENCE_STACK_LOCAL, *slot);
}

static void report_frames(Walk *walk, Thread *t) {
    for (Frame *frame = t->frame, *callee = NULL; frame; callee = frame, frame = frame->caller) {
        walk->edge.frame = frame;
        frame_visit_roots(frame, callee, report_register, walk);
        if (!frame_method(frame)) continue;
        walk->edge.index = -1;
        const Class *owner = frame_method(frame)->owner;
        if (!owner->holder->permanent) report(walk, JVMTI_HEAP_REFERENCE_STACK_LOCAL, class_mirror(owner));
        walk->edge.depth++;
    }
}

static void report_thread(Walk *walk, Thread *t) {
    walk->edge = (HeapEdge){.thread = t, .index = -1};
    report(walk, JVMTI_HEAP_REFERENCE_THREAD, t->object);
    report(walk, JVMTI_HEAP_REFERENCE_OTHER, t->exception);
    report(walk, JVMTI_HEAP_REFERENCE_OTHER, t->async_exception);
    report(walk, JVMTI_HEAP_REFERENCE_MONITOR, t->blocker);
    for (const LockRecord *lock = t->locks; lock != t->locks_top; lock++)
        if (lock->first) report(walk, JVMTI_HEAP_REFERENCE_MONITOR, lock->object);
    walk->edge.kind = JVMTI_HEAP_REFERENCE_JNI_LOCAL;
    handles_visit(&t->handles, report_slot, walk);
    report_frames(walk, t);
}

Class *heap_graph_mirrored_class(const Object *object) {
    return object_class(object) == known.Class ? mirror_class(object) : NULL;
}

static void report_permanent(Object **slot, void *context) {
    bool is_class = *slot && heap_graph_mirrored_class(*slot) && mirror_class(*slot)->file.bytes;
    bool is_system = is_class && mirror_class(*slot)->loader == boot_loader;
    report(context, is_system ? JVMTI_HEAP_REFERENCE_SYSTEM_CLASS : JVMTI_HEAP_REFERENCE_OTHER, *slot);
}

void heap_graph_visit_roots(HeapEdgeVisitor visit, void *context) {
    Walk walk = {.visit = visit, .context = context};
    FOR_EACH_THREAD (t) report_thread(&walk, t);
    walk.edge = (HeapEdge){.index = -1};
    report_set(&walk, JVMTI_HEAP_REFERENCE_JNI_GLOBAL, &strong_roots);
    for (Loader *loader = loaders; loader; loader = loader->next)
        if (loader->permanent) roots_visit(&loader->roots, report_permanent, &walk);
}

/* JVMTI counts the fields of all interfaces first, and then those of each class from Object down. */
static void visit_declared(const Class *klass, bool statics, HeapFieldVisitor visit, void *context) {
    jint end = 0;
    for (uint32_t i = 0; i < klass->interface_count; i++) end += klass->interfaces[i]->file.field_count;
    for (const Class *each = klass; each; each = each->super) end += each->file.field_count;
    for (const Class *each = klass; each; each = statics ? NULL : each->super) {
        end -= each->file.field_count;
        for (jint i = 0; i < each->file.field_count; i++)
            if ((bool)(each->fields[i].access & ACC_STATIC) == statics) visit(&each->fields[i], end + i, context);
    }
}

void heap_graph_visit_fields(const Object *object, HeapFieldVisitor visit, void *context) {
    const Class *mirrored = heap_graph_mirrored_class(object);
    if (mirrored) visit_declared(mirrored, true, visit, context);
    visit_declared(object_class(object), false, visit, context);
}

static void report_field(const Field *field, jint index, void *context) {
    Walk *walk = context;
    if (field->type != 'L') return;
    walk->edge = (HeapEdge){.field = field, .index = index};
    report(walk, field->access & ACC_STATIC ? JVMTI_HEAP_REFERENCE_STATIC_FIELD : JVMTI_HEAP_REFERENCE_FIELD,
           object_get_ref(walk->source, field->offset));
}

static void report_class(Walk *walk, const Class *klass) {
    if (klass->super && klass->super != known.Object)
        report(walk, JVMTI_HEAP_REFERENCE_SUPERCLASS, class_mirror(klass->super));
    for (uint32_t i = 0; i < klass->direct_interface_count; i++)
        report(walk, JVMTI_HEAP_REFERENCE_INTERFACE, class_mirror(klass->interfaces[i]));
    report(walk, JVMTI_HEAP_REFERENCE_CLASS_LOADER, *klass->loader->object);
    report(walk, JVMTI_HEAP_REFERENCE_SIGNERS, object_get_ref(walk->source, known.class_vm_signers));
    report(walk, JVMTI_HEAP_REFERENCE_PROTECTION_DOMAIN,
           object_get_ref(walk->source, known.class_vm_protection_domain));
    if (!klass->next && !klass->holder->permanent)
        report_set(walk, JVMTI_HEAP_REFERENCE_CONSTANT_POOL, &klass->holder->roots);
}

void heap_graph_visit_references(Object *object, HeapEdgeVisitor visit, void *context) {
    Walk walk = {.visit = visit, .context = context, .source = object};
    const Class *mirrored = heap_graph_mirrored_class(object);
    if (mirrored)
        report_class(&walk, mirrored);
    else
        report(&walk, JVMTI_HEAP_REFERENCE_CLASS, class_mirror(object_class(object)));
    if (object_class(object)->layout == LAYOUT_REFERENCE_ARRAY) {
        for (walk.edge.index = 0; walk.edge.index < object->length; walk.edge.index++)
            report(&walk, JVMTI_HEAP_REFERENCE_ARRAY_ELEMENT, array_get_ref(object, walk.edge.index));
    }
    heap_graph_visit_fields(object, report_field, &walk);
}
