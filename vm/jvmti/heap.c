/* heap.c: collecting, walking the heap and following references, as of JVMTI 1.1. */
#include "vm/memory/heap.h"
#include "vm/jvmti/events.h"
#include "vm/jvmti/heap_search.h"
#include "vm/jvmti/stack.h"
#include "vm/jvmti/tags.h"
#include "vm/memory/collector.h"
#include "vm/memory/java_string.h"
#include "vm/threads/java_thread.h"

jvmtiError jvmti_ForceGarbageCollection(jvmtiEnv *jvmti) {
    REQUIRE_LIVE();
    collector_run_full("JvmtiEnv ForceGarbageCollection", false);
    return JVMTI_ERROR_NONE;
}

typedef struct {
    HeapSearch search;
    jint filter;
    Class *only_class;
    const jvmtiHeapCallbacks *callbacks;
    void *data;
    Tagged current;
    jint control;
} Iteration;

static bool is_reported(const Iteration *iteration, const Tagged *tagged) {
    jint traits = (tagged->tag ? JVMTI_HEAP_FILTER_TAGGED : JVMTI_HEAP_FILTER_UNTAGGED) |
                  (tagged->class_tag ? JVMTI_HEAP_FILTER_CLASS_TAGGED : JVMTI_HEAP_FILTER_CLASS_UNTAGGED);
    return !(traits & iteration->filter) &&
           (!iteration->only_class || iteration->only_class == object_class(tagged->object));
}

static jint length_of(const Object *object) { return class_is_array(object_class(object)) ? object->length : -1; }

static void report_primitive_field(const Field *field, jint index, void *context) {
    Iteration *iteration = context;
    Tagged *owner = &iteration->current;
    if (field->type == 'L' || iteration->control & JVMTI_VISIT_ABORT) return;
    iteration->control = iteration->callbacks->primitive_field_callback(
        field->access & ACC_STATIC ? JVMTI_HEAP_REFERENCE_STATIC_FIELD : JVMTI_HEAP_REFERENCE_FIELD,
        &(jvmtiHeapReferenceInfo){.field = {index}}, owner->class_tag, &owner->tag,
        (jvalue){.j = object_load(owner->object, field->offset, field->type).j}, field->type, iteration->data);
}

static jint report_string(Iteration *iteration, Tagged *string) {
    jint length = string_value(string->object) ? string_length(string->object) : 0;
    AUTO_FREE jchar *units = RESULT_ARRAY(jchar, length);
    for (jint i = 0; i < length; i++) units[i] = string_char_at(string->object, i);
    return iteration->callbacks->string_primitive_value_callback(string->class_tag, string->bytes, &string->tag, units,
                                                                 length, iteration->data);
}

static jint report_primitives(HeapSearch *search, Object *object) {
    Iteration *iteration = (Iteration *)search;
    const jvmtiHeapCallbacks *callbacks = iteration->callbacks;
    const Class *klass = object_class(object);
    Tagged *tagged = &iteration->current;
    *tagged = heap_search_tagged(search->env, object);
    iteration->control = 0;
    if (!is_reported(iteration, tagged)) return 0;
    if (callbacks->string_primitive_value_callback && klass == known.String)
        iteration->control = report_string(iteration, tagged);
    if (callbacks->array_primitive_value_callback && klass->layout == LAYOUT_PRIMITIVE_ARRAY)
        iteration->control = callbacks->array_primitive_value_callback(tagged->class_tag, tagged->bytes, &tagged->tag,
                                                                       object->length, klass->component->type,
                                                                       ARRAY_DATA(char, object), iteration->data);
    if (callbacks->primitive_field_callback) heap_graph_visit_fields(object, report_primitive_field, iteration);
    heap_search_save_tag(search->env, tagged);
    return iteration->control;
}

/* NULL for the kinds that come with no details. */
static const jvmtiHeapReferenceInfo *describe(Env *env, const HeapEdge *edge, jvmtiHeapReferenceInfo *info) {
    const Object *thread = edge->thread ? edge->thread->object : NULL;
    jlong thread_tag = thread ? tags_get(env, thread) : 0;
    jlong thread_id = thread ? java_thread_id(thread) : 0;
    switch (edge->kind) {
    case JVMTI_HEAP_REFERENCE_FIELD:
    case JVMTI_HEAP_REFERENCE_STATIC_FIELD: info->field.index = edge->index; return info;
    case JVMTI_HEAP_REFERENCE_ARRAY_ELEMENT: info->array.index = edge->index; return info;
    case JVMTI_HEAP_REFERENCE_CONSTANT_POOL: info->constant_pool.index = edge->index; return info;
    case JVMTI_HEAP_REFERENCE_JNI_LOCAL:
        info->jni_local = (jvmtiHeapReferenceInfoJniLocal){thread_tag, thread_id, 0, heap_search_method(edge)};
        return info;
    case JVMTI_HEAP_REFERENCE_STACK_LOCAL:
        info->stack_local =
            (jvmtiHeapReferenceInfoStackLocal){thread_tag,
                                               thread_id,
                                               edge->depth,
                                               heap_search_method(edge),
                                               frame_method(edge->frame) ? stack_place_of(edge->frame).location : -1,
                                               edge->index};
        return info;
    default: return NULL;
    }
}

static jint report_edge(HeapSearch *search, Object *source, const HeapEdge *edge) {
    Iteration *iteration = (Iteration *)search;
    Tagged from = heap_search_tagged(search->env, source), to = heap_search_tagged(search->env, edge->target);
    if (!iteration->callbacks->heap_reference_callback || !is_reported(iteration, &to)) return JVMTI_VISIT_OBJECTS;
    jvmtiHeapReferenceInfo info;
    jlong *source_tag = source == edge->target ? &to.tag : source ? &from.tag : NULL;
    jint control = iteration->callbacks->heap_reference_callback(edge->kind, describe(search->env, edge, &info),
                                                                 to.class_tag, from.class_tag, to.bytes, &to.tag,
                                                                 source_tag, length_of(to.object), iteration->data);
    heap_search_save_tag(search->env, &from);
    heap_search_save_tag(search->env, &to);
    return control;
}

static jvmtiError begin(jvmtiEnv *jvmti, jint filter, jclass mirror, const jvmtiHeapCallbacks *callbacks,
                        const void *data, Iteration *iteration) {
    TRY(heap_search_check(jvmti));
    REQUIRE(callbacks, NULL_POINTER);
    *iteration = (Iteration){.search = {env_of(jvmti), report_edge, report_primitives},
                             .filter = filter,
                             .callbacks = callbacks,
                             .data = (void *)data};
    return mirror ? env_class(mirror, &iteration->only_class) : JVMTI_ERROR_NONE;
}

jvmtiError jvmti_FollowReferences(jvmtiEnv *jvmti, jint filter, jclass mirror, jobject start,
                                  const jvmtiHeapCallbacks *callbacks, const void *data) {
    Iteration iteration;
    TRY(begin(jvmti, filter, mirror, callbacks, data, &iteration));
    heap_search_run(&iteration.search, handle_get(start));
    return JVMTI_ERROR_NONE;
}

static bool report_object(Object *object, void *context) {
    Iteration *iteration = context;
    Tagged tagged = heap_search_tagged(iteration->search.env, object);
    if (!is_reported(iteration, &tagged)) return true;
    if (iteration->callbacks->heap_iteration_callback) {
        iteration->control = iteration->callbacks->heap_iteration_callback(tagged.class_tag, tagged.bytes, &tagged.tag,
                                                                           length_of(object), iteration->data);
        heap_search_save_tag(iteration->search.env, &tagged);
    }
    return !(iteration->control & JVMTI_VISIT_ABORT ||
             report_primitives(&iteration->search, object) & JVMTI_VISIT_ABORT);
}

jvmtiError jvmti_IterateThroughHeap(jvmtiEnv *jvmti, jint filter, jclass mirror, const jvmtiHeapCallbacks *callbacks,
                                    const void *data) {
    Iteration iteration;
    TRY(begin(jvmti, filter, mirror, callbacks, data, &iteration));
    heap_walk(report_object, &iteration);
    return JVMTI_ERROR_NONE;
}
