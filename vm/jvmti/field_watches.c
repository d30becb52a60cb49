#include "vm/jvmti/field_watches.h"

#include "vm/classfile/bytecode.h"
#include "vm/core/exception.h"
#include "vm/exec/probe.h"
#include "vm/jvmti/events.h"
#include "vm/jvmti/stack.h"
#include "vm/loader/resolve.h"

static jvmtiError set_watch(Map *watches, bool has_capability, jfieldID field, bool watch) {
    REQUIRE_LIVE();
    REQUIRE(has_capability, MUST_POSSESS_CAPABILITY);
    REQUIRE(field, INVALID_FIELDID);
    if (watch) {
        REQUIRE(!map_get(watches, MAP_KEY(field)), DUPLICATE);
        map_put(watches, MAP_KEY(field), field);
    } else {
        REQUIRE(map_get(watches, MAP_KEY(field)), NOT_FOUND);
        map_remove(watches, MAP_KEY(field));
    }
    return JVMTI_ERROR_NONE;
}

#define WATCH_FUNCTION(name, watches, capability, watch)                                                 \
    jvmtiError jvmti_##name(jvmtiEnv *jvmti, jclass mirror, jfieldID field) {                            \
        return set_watch(&env_of(jvmti)->watches, env_of(jvmti)->capabilities.capability, field, watch); \
    }
WATCH_FUNCTION(SetFieldAccessWatch, reads_watched, can_generate_field_access_events, true)
WATCH_FUNCTION(ClearFieldAccessWatch, reads_watched, can_generate_field_access_events, false)
WATCH_FUNCTION(SetFieldModificationWatch, writes_watched, can_generate_field_modification_events, true)
WATCH_FUNCTION(ClearFieldModificationWatch, writes_watched, can_generate_field_modification_events, false)

void field_watches_forget_class(Env *env, const Class *klass) {
    for (uint32_t i = 0; i < klass->file.field_count; i++) {
        map_remove(&env->reads_watched, MAP_KEY(&klass->fields[i]));
        map_remove(&env->writes_watched, MAP_KEY(&klass->fields[i]));
    }
}

/* The field of the bytecode that is about to run, or NULL if there is none or the bytecode is going to throw. */
static Field *field_in_use(Thread *t, bool *writes) {
    Method *method = frame_method(t->frame);
    CodeAttribute code = method_bytecode(method);
    Bytecode instruction;
    if (!bytecode_decode(&code, frame_bci(t->frame), &instruction)) return NULL;
    *writes = instruction.opcode == OP_putfield || instruction.opcode == OP_putstatic;
    if (!*writes && instruction.opcode != OP_getfield && instruction.opcode != OP_getstatic) return NULL;
    Field *field = resolve_field(t, method->owner, (uint16_t)instruction.operand);
    if (!field) exception_take(t);
    return field;
}

void field_watches_on_probe(Thread *t) {
    bool writes;
    Field *field = field_in_use(t, &writes);
    if (!field) return;
    const Value *top = &t->frame->registers[t->frame->code->stack_base + probe_stack_depth(t->frame) - 1];
    bool is_static = field->access & ACC_STATIC;
    jvmtiFrameInfo at = stack_place_of(t->frame);
    FOR_EACH_ENV (env) {
        if (!map_get(writes ? &env->writes_watched : &env->reads_watched, MAP_KEY(field))) continue;
        if (!is_static && !top[-writes].l) return;
        if (writes)
            POST_TO(env, t, true, FIELD_MODIFICATION, FieldModification, THIS_THREAD(), at.method, at.location,
                    env_local(class_mirror(field->owner)), is_static ? NULL : env_local(top[-1].l), (jfieldID)field,
                    field->type, field->type == 'L' ? (jvalue){.l = env_local(top->l)} : (jvalue){.j = top->j});
        else
            POST_TO(env, t, true, FIELD_ACCESS, FieldAccess, THIS_THREAD(), at.method, at.location,
                    env_local(class_mirror(field->owner)), is_static ? NULL : env_local(top->l), (jfieldID)field);
    }
}
