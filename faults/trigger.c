/* trigger.c: finds the places that a trigger names, and tells calls from loops.
 * A breakpoint at bytecode 0 also stops a loop that jumps back there. So each such jump gets a breakpoint, as does
 * every other way out of it: a thread came by the jump exactly if the jump was its last stop. */
#include "faults/trigger.h"

#include <classfile_constants.h>
#include <string.h>

#include "faults/breakpoint.h"
#include "faults/bytecode.h"
#include "faults/frames.h"
#include "faults/jvm.h"

enum { ROLE_ENTRY = 1, ROLE_LINE = 2, ROLE_JUMP_BACK = 4, ROLE_OTHER_WAY = 8 };

static void advance(Trigger *trigger, TriggerSeen seen) {
    if (seen > trigger->seen) trigger->seen = seen;
}

static void mark(Trigger *trigger, jmethodID method, jlocation location, unsigned role) {
    if (breakpoint_set(trigger, method, location, role)) advance(trigger, SEEN_PLACE);
}

static bool may_jump_to_start(const uint8_t *code, int at) {
    for (int way = 0; way < bytecode_way_count(code, at); way++)
        if (bytecode_way(code, at, way) == 0) return true;
    return false;
}

static void mark_jumps_back(Trigger *trigger, jmethodID method, const uint8_t *code, jint length) {
    for (int at = 0; at < length; at += bytecode_length(code, at)) {
        if (!may_jump_to_start(code, at)) continue;
        mark(trigger, method, at, ROLE_JUMP_BACK);
        for (int way = 0; way < bytecode_way_count(code, at); way++)
            mark(trigger, method, bytecode_way(code, at, way), ROLE_OTHER_WAY);
    }
}

static void arm_entry(JNIEnv *jni, Trigger *trigger, jmethodID method) {
    AUTO_FREE char *name = jvm_method_name(jni, method);
    if (!name || strcmp(name, trigger->plan->method) != 0) return;
    jint modifiers = 0, length = 0;
    (*jvmti)->GetMethodModifiers(jvmti, method, &modifiers);
    if (modifiers & JVM_ACC_BRIDGE) return; /* it calls the real method, which would count twice */
    advance(trigger, SEEN_NO_CODE);
    if (modifiers & (JVM_ACC_NATIVE | JVM_ACC_ABSTRACT)) return;
    AUTO_DEALLOCATE uint8_t *code = NULL;
    (*jvmti)->GetBytecodes(jvmti, method, &length, &code);
    mark(trigger, method, 0, ROLE_ENTRY);
    mark_jumps_back(trigger, method, code, length);
}

/* The copy of a `finally` block that handles exceptions first stores the exception. */
static const uint8_t *leading_instruction(const uint8_t *code, int at) {
    return code + at + (bytecode_stores_reference(code[at]) ? bytecode_length(code, at) : 0);
}

/* Copies of a block may differ in their locals and their jumps, but they call the same methods. */
static bool begin_alike(const uint8_t *code, int first, int second) {
    const uint8_t *one = leading_instruction(code, first), *other = leading_instruction(code, second);
    return *one == *other && (!bytecode_is_call(*one) || memcmp(one, other, bytecode_length(one, 0)) == 0);
}

/* A line's later entries are either the rest of a statement that spans lines, which is no new arrival, or javac's
 * copies of a `finally` block, which are. A copy begins as the first entry does. */
static void arm_line(Trigger *trigger, jmethodID method) {
    jint count = 0, length = 0;
    AUTO_DEALLOCATE jvmtiLineNumberEntry *table = NULL;
    AUTO_DEALLOCATE uint8_t *code = NULL;
    (*jvmti)->GetLineNumberTable(jvmti, method, &count, &table);
    jlocation first = -1;
    for (jint i = 0; i < count; i++) {
        if (table[i].line_number != trigger->plan->line) continue;
        if (!code && (*jvmti)->GetBytecodes(jvmti, method, &length, &code) != JVMTI_ERROR_NONE) return;
        jlocation start = table[i].start_location;
        if (first < 0) first = start;
        if (begin_alike(code, first, start)) mark(trigger, method, start, ROLE_LINE);
    }
}

static bool declares_method(jclass class, const char *method) {
    AUTO_FREE char *name = jvm_class_name(class);
    const char *dot = strrchr(method, '.');
    return name && dot && strlen(name) == (size_t)(dot - method) && strncmp(name, method, dot - method) == 0;
}

static bool is_program_file(JNIEnv *jni, jclass class, const char *path) {
    AUTO_FREE char *file = jvm_source_file(class);
    return file && strcmp(file, basename(path)) == 0 && frames_is_program_class(jni, class);
}

void trigger_arm(JNIEnv *jni, Trigger *trigger, jclass class) {
    const TriggerPlan *plan = trigger->plan;
    if (!(plan->method && declares_method(class, plan->method)) &&
        !(plan->file && is_program_file(jni, class, plan->file)))
        return;
    advance(trigger, SEEN_CLASS);
    jint count = 0;
    AUTO_DEALLOCATE jmethodID *methods = NULL;
    (*jvmti)->GetClassMethods(jvmti, class, &count, &methods);
    for (jint i = 0; i < count; i++) {
        if (plan->method)
            arm_entry(jni, trigger, methods[i]);
        else
            arm_line(trigger, methods[i]);
    }
}

Stop trigger_stop(ThreadState *self, jmethodID method, jlocation location) {
    Stop stop = {self, method, location, .jumped_back = self->jumping_back == method};
    self->jumping_back = NULL;
    return stop;
}

static bool is_arrival(const Trigger *trigger, const Stop *stop) {
    if (!trigger->plan->method && !trigger->plan->file) return stop->enters_main;
    unsigned roles = breakpoint_roles(trigger, stop->method, stop->location);
    if (roles & ROLE_JUMP_BACK) stop->thread->jumping_back = stop->method;
    return (roles & ROLE_LINE) || ((roles & ROLE_ENTRY) && !stop->jumped_back);
}

bool trigger_reached(Trigger *trigger, const Stop *stop) {
    if (!is_arrival(trigger, stop) || ++trigger->arrivals != trigger->plan->call) return false;
    breakpoint_clear(trigger);
    return true;
}

static json_t *why_method_unreached(const Trigger *trigger) {
    const char *method = trigger->plan->method;
    switch (trigger->seen) {
    case SEEN_NOTHING: return json_sprintf("the class of %s was never loaded; is its package given?", method);
    case SEEN_CLASS: return json_sprintf("there is no method %s; name the class that declares it", method);
    case SEEN_NO_CODE: return json_sprintf("%s is native or abstract, so it has no code to stop in", method);
    default:
        return json_sprintf("the trigger is call %lld of %s, and there were %lld", trigger->plan->call, method,
                            trigger->arrivals);
    }
}

static json_t *why_line_unreached(const Trigger *trigger) {
    const TriggerPlan *plan = trigger->plan;
    switch (trigger->seen) {
    case SEEN_NOTHING: return json_sprintf("the program loaded no class from %s", plan->file);
    case SEEN_PLACE:
        return json_sprintf("the trigger is arrival %lld at %s:%d, and there were %lld", plan->call, plan->file,
                            plan->line, trigger->arrivals);
    default: return json_sprintf("no loaded class has code at %s:%d", plan->file, plan->line);
    }
}

json_t *trigger_why_unreached(const Trigger *trigger) {
    if (trigger->plan->method) return why_method_unreached(trigger);
    if (trigger->plan->file) return why_line_unreached(trigger);
    return json_sprintf("the trigger is call %lld of main, and there were %lld", trigger->plan->call,
                        trigger->arrivals);
}
