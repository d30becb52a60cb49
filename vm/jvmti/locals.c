/* locals.c: reading and writing a frame's local variables. */
#include "vm/classfile/descriptor.h"
#include "vm/jvmti/stack.h"
#include "vm/jvmti/variable_table.h"

#include <string.h>

typedef struct {
    Value *value;   /* NULL if the method never uses the local */
    Bytes declared; /* its descriptor, if the class was compiled with that */
} Local;

static jvmtiError find_frame(jvmtiEnv *jvmti, jthread thread, jint depth, Frame **frame) {
    REQUIRE_LIVE();
    REQUIRE_CAPABILITY(jvmti, can_access_local_variables);
    Thread *t;
    TRY(env_living_thread(thread, &t));
    return stack_frame_at(t, depth, frame);
}

static jvmtiError locate(Frame *frame, jint slot, char type, Local *local) {
    int32_t index = frame_local_register(frame, slot);
    local->value = index < 0 ? NULL : &frame->registers[index];
    /* The collector trusts the reference map, so a mismatch must not get through even if the table allows it. */
    if (local->value && frame_holds_reference(frame, index) != (type == 'L')) {
        REQUIRE(type == 'L' && local->declared.data, TYPE_MISMATCH);
        local->value = NULL;
    }
    return JVMTI_ERROR_NONE;
}

static jvmtiError find_local(jvmtiEnv *jvmti, jthread thread, jint depth, jint slot, char type, Local *local) {
    Frame *frame;
    TRY(find_frame(jvmti, thread, depth, &frame));
    const Method *method = frame_method(frame);
    REQUIRE(!(method->access & ACC_NATIVE), OPAQUE_FRAME);
    REQUIRE(slot >= 0 && slot + type_is_wide(type) < method_bytecode(method).max_locals, INVALID_SLOT);
    VariableTable table = variable_table_of(method, "LocalVariableTable");
    local->declared = variable_table_find(&table, slot, frame_bci(frame)).descriptor;
    if (table.count) {
        REQUIRE(local->declared.data, INVALID_SLOT);
        REQUIRE(type_in_register((char)local->declared.data[0]) == type, TYPE_MISMATCH);
    }
    return locate(frame, slot, type, local);
}

static jvmtiError get_local(jvmtiEnv *jvmti, jthread thread, jint depth, jint slot, char type, void *out, size_t size) {
    Local local;
    TRY(find_local(jvmti, thread, depth, slot, type, &local));
    REQUIRE(out, NULL_POINTER);
    Value value = local.value ? *local.value : (Value){0};
    if (type == 'L')
        *(jobject *)out = env_local(value.l);
    else
        memcpy(out, &value, size);
    return JVMTI_ERROR_NONE;
}

/* By name, so that nothing is loaded. */
static bool is_a(const Class *klass, const char *descriptor, size_t length) {
    if (*descriptor == '[') return class_is_array(klass) && is_a(klass->component, descriptor + 1, length - 1);
    if (*descriptor != 'L' || class_is_primitive(klass)) return klass->type == *descriptor && length == 1;
    const Symbol *name = symbol_find(descriptor + 1, length - 2);
    for (uint32_t i = 0; i < klass->interface_count; i++)
        if (klass->interfaces[i]->name == name) return true;
    while (klass && klass->name != name) klass = klass->super;
    return klass || name == known.Object->name;
}

static jvmtiError set_local(jvmtiEnv *jvmti, jthread thread, jint depth, jint slot, char type, Value value) {
    Local local;
    TRY(find_local(jvmti, thread, depth, slot, type, &local));
    if (type == 'L' && value.l && local.declared.data)
        REQUIRE(is_a(object_class(value.l), (const char *)local.declared.data, local.declared.length), TYPE_MISMATCH);
    if (local.value) *local.value = value;
    return JVMTI_ERROR_NONE;
}

#define ACCESSORS(Type, jtype, letter, as_value)                                                            \
    jvmtiError jvmti_GetLocal##Type(jvmtiEnv *jvmti, jthread thread, jint depth, jint slot, jtype *value) { \
        return get_local(jvmti, thread, depth, slot, letter, value, sizeof *value);                         \
    }                                                                                                       \
    jvmtiError jvmti_SetLocal##Type(jvmtiEnv *jvmti, jthread thread, jint depth, jint slot, jtype value) {  \
        return set_local(jvmti, thread, depth, slot, letter, as_value);                                     \
    }
ACCESSORS(Object, jobject, 'L', HANDLE_VALUE(value))
ACCESSORS(Int, jint, 'I', INT_VALUE(value))
ACCESSORS(Long, jlong, 'J', LONG_VALUE(value))
ACCESSORS(Float, jfloat, 'F', (Value){.f = value})
ACCESSORS(Double, jdouble, 'D', (Value){.d = value})

jvmtiError jvmti_GetLocalInstance(jvmtiEnv *jvmti, jthread thread, jint depth, jobject *instance) {
    Frame *frame;
    TRY(find_frame(jvmti, thread, depth, &frame));
    REQUIRE(instance, NULL_POINTER);
    REQUIRE(!method_is_static(frame_method(frame)), INVALID_SLOT);
    *instance = frame_holds_reference(frame, 0) ? env_local(frame->registers[0].l) : NULL;
    return JVMTI_ERROR_NONE;
}
