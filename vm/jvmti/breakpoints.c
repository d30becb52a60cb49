#include "vm/jvmti/breakpoints.h"

#include "vm/classfile/bytecode.h"
#include "vm/core/revision.h"
#include "vm/exec/probe.h"
#include "vm/jvmti/events.h"
#include "vm/jvmti/field_watches.h"
#include "vm/jvmti/stack.h"

void (*breakpoints_tracer)(Thread *t);

static bool starts_instruction(const Method *method, jlocation location) {
    CodeAttribute code = method_bytecode(method_newest(method));
    if (!code.bytecodes || location >= code.length) return false;
    uint32_t bci = 0;
    for (Bytecode instruction; bci < location && bytecode_decode(&code, bci, &instruction);) bci += instruction.length;
    return bci == location;
}

static jvmtiError check_place(jvmtiEnv *jvmti, const Method *method, jlocation location) {
    REQUIRE_LIVE();
    REQUIRE_CAPABILITY(jvmti, can_generate_breakpoint_events);
    REQUIRE(method && !method_is_obsolete(method), INVALID_METHODID);
    return starts_instruction(method, location) ? JVMTI_ERROR_NONE : JVMTI_ERROR_INVALID_LOCATION;
}

jvmtiError jvmti_SetBreakpoint(jvmtiEnv *jvmti, jmethodID id, jlocation location) {
    Method *method = (Method *)id;
    TRY(check_place(jvmti, method, location));
    Map *breakpoints = &env_of(jvmti)->breakpoints;
    REQUIRE(!map_get(breakpoints, method_place_key(method, location)), DUPLICATE);
    map_put(breakpoints, method_place_key(method, location), method);
    probe_add(method, (uint16_t)location);
    return JVMTI_ERROR_NONE;
}

static void clear_breakpoint(Env *env, uint64_t key) {
    probe_remove(map_get(&env->breakpoints, key), (uint16_t)key);
    map_remove(&env->breakpoints, key);
}

jvmtiError jvmti_ClearBreakpoint(jvmtiEnv *jvmti, jmethodID id, jlocation location) {
    TRY(check_place(jvmti, (Method *)id, location));
    uint64_t key = method_place_key((Method *)id, location);
    REQUIRE(map_get(&env_of(jvmti)->breakpoints, key), NOT_FOUND);
    clear_breakpoint(env_of(jvmti), key);
    return JVMTI_ERROR_NONE;
}

/* All of them if `owner` is NULL. */
static void clear_breakpoints(Env *env, const Class *owner) {
    VEC(uint64_t) keys = {0};
    for (uint32_t i = 0; i < env->breakpoints.capacity; i++) {
        MapEntry entry = env->breakpoints.entries[i];
        if (entry.key && (!owner || ((Method *)entry.value)->owner == owner)) VEC_PUSH(keys, entry.key);
    }
    FOR_EACH (key, keys) clear_breakpoint(env, *key);
    VEC_FREE(keys);
}

void breakpoints_clear_in(const Class *klass) {
    FOR_EACH_ENV (env) clear_breakpoints(env, klass);
}

void breakpoints_forget_class(Class *klass) {
    breakpoints_clear_in(klass);
    FOR_EACH_ENV (env) field_watches_forget_class(env, klass);
}

void breakpoints_dispose(Env *env) {
    clear_breakpoints(env, NULL);
    map_free(&env->breakpoints);
    map_free(&env->reads_watched);
    map_free(&env->writes_watched);
}

static bool branches(const Frame *frame) {
    CodeAttribute code = method_bytecode(frame_method(frame));
    Bytecode instruction;
    if (!bytecode_decode(&code, frame_bci(frame), &instruction)) return false;
    OperandFormat format = opcode_info[instruction.opcode].format;
    return format == FMT_BRANCH16 || format == FMT_BRANCH32 || format == FMT_SWITCH;
}

/* Reaching bytecode 0 enters the method, unless the thread's previous probe was at a branch. */
static void post_method_entry(Thread *t, jvmtiFrameInfo at) {
    if (at.location > 0 || t->last_probe_branches) return;
    FOR_EACH_ENV (env) POST_TO(env, t, true, METHOD_ENTRY, MethodEntry, THIS_THREAD(), at.method);
}

void breakpoints_on_probe(Thread *t) {
    jvmtiFrameInfo at = stack_place_of(t->frame);
    if (events_wanted & EVENT(METHOD_ENTRY)) post_method_entry(t, at);
    t->last_probe_branches = false;
    if (at.location < 0) return; /* a native method has only its entry */
    if (breakpoints_tracer) breakpoints_tracer(t);
    if (events_wanted & EVENT(SINGLE_STEP))
        FOR_EACH_ENV (env) POST_TO(env, t, true, SINGLE_STEP, SingleStep, THIS_THREAD(), at.method, at.location);
    FOR_EACH_ENV (env) {
        if (map_get(&env->breakpoints, method_place_key((Method *)at.method, at.location)))
            POST_TO(env, t, true, BREAKPOINT, Breakpoint, THIS_THREAD(), at.method, at.location);
    }
    if (events_wanted & (EVENT(FIELD_ACCESS) | EVENT(FIELD_MODIFICATION)) && !t->exception) field_watches_on_probe(t);
    t->last_probe_branches = events_wanted & EVENT(METHOD_ENTRY) && !t->exception && branches(t->frame);
}

static Frame **find_frame_pop(AgentThread *state, const Frame *frame) {
    FOR_EACH (each, state->frame_pops)
        if (*each == frame) return each;
    return NULL;
}

jvmtiError jvmti_NotifyFramePop(jvmtiEnv *jvmti, jthread thread, jint depth) {
    REQUIRE_LIVE();
    REQUIRE_CAPABILITY(jvmti, can_generate_frame_pop_events);
    Thread *t;
    Frame *frame;
    TRY(env_living_thread(thread, &t));
    TRY(stack_frame_at(t, depth, &frame));
    REQUIRE(!(frame_method(frame)->access & ACC_NATIVE), OPAQUE_FRAME);
    AgentThread *state = env_thread(env_of(jvmti), t);
    if (find_frame_pop(state, frame)) return JVMTI_ERROR_NONE;
    VEC_PUSH(state->frame_pops, frame);
    probe_returns_of(frame);
    listeners.frame_exit = breakpoints_on_frame_exit;
    return JVMTI_ERROR_NONE;
}

static bool take_frame_pop(const Env *env, const Thread *t) {
    AgentThread *state = env_thread_peek(env, t);
    Frame **wanted = state ? find_frame_pop(state, t->frame) : NULL;
    if (!wanted) return false;
    *wanted = VEC_POP(state->frame_pops);
    return true;
}

void breakpoints_on_frame_exit(Thread *t, Value *result) {
    if (!frame_method(t->frame)) return;
    Method *method = method_original(frame_method(t->frame));
    HANDLE_SCOPE(t);
    bool returns_object = result && method->result_type == 'L';
    Handle object = returns_object ? handle_new(t, result->l) : NULL;
    jvalue primitive = {.j = result && method->result_type != 'V' ? result->j : 0};
    POST(t, METHOD_EXIT, MethodExit, THIS_THREAD(), (jmethodID)method, !result,
         returns_object ? (jvalue){.l = OWN_COPY(object)} : primitive);
    FOR_EACH_ENV (env) {
        if (!take_frame_pop(env, t)) continue;
        POST_TO(env, t, false, FRAME_POP, FramePop, THIS_THREAD(), (jmethodID)method, !result);
        take_frame_pop(env, t); /* the callback may have asked for this same frame again */
        events_update_listeners();
    }
    if (returns_object) result->l = handle_get(object);
}
