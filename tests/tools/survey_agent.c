/* survey_agent.c: a JVMTI agent that prints what it learns about Surveyed.java, which must be the same on any VM. */
#include <jvmti.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static jvmtiEnv *jvmti;
static jclass surveyed;
static atomic_int freed_tag;

#define TI(function, ...) expect(#function, (*jvmti)->function(jvmti, ##__VA_ARGS__))

static void expect(const char *function, jvmtiError error) {
    char *name;
    if (error && (*jvmti)->GetErrorName(jvmti, error, &name) == JVMTI_ERROR_NONE) printf("%s: %s\n", function, name);
}

static const char *name_of(jmethodID method) {
    char *name = "nothing";
    if (method) TI(GetMethodName, method, &name, NULL, NULL);
    return name;
}

static void describe_method(jmethodID method) {
    jint modifiers, slots = 0, locals = 0, lines = 0, length = 0;
    jvmtiLineNumberEntry *table;
    unsigned char *bytes;
    TI(GetMethodModifiers, method, &modifiers);
    TI(GetArgumentsSize, method, &slots);
    TI(GetMaxLocals, method, &locals);
    TI(GetLineNumberTable, method, &lines, &table);
    TI(GetBytecodes, method, &length, &bytes);
    printf("%s: modifiers %x, %d of %d locals, %d lines, %d bytes\n", name_of(method), modifiers, slots, locals, lines,
           length);
}

static void describe_class(jclass class) {
    char *source, *name, *generic;
    jint status, modifiers, minor, major, count;
    jclass *interfaces;
    jfieldID *fields;
    jmethodID *methods;
    TI(GetSourceFileName, class, &source);
    TI(GetClassStatus, class, &status);
    TI(GetClassModifiers, class, &modifiers);
    TI(GetClassVersionNumbers, class, &minor, &major);
    TI(GetImplementedInterfaces, class, &count, &interfaces);
    TI(GetClassSignature, interfaces[0], &name, &generic);
    printf("%s: status %d, modifiers %x, version %d.%d, implements %s\n", source, status, modifiers, major, minor,
           name);
    TI(GetSourceDebugExtension, class, &source);
    TI(GetClassFields, class, &count, &fields);
    for (jint i = 0; i < count; i++) {
        TI(GetFieldName, class, fields[i], &name, NULL, &generic);
        printf("field %s %s\n", name, generic ? generic : "");
    }
    TI(GetClassMethods, class, &count, &methods);
    for (jint i = 0; i < count; i++) {
        describe_method(methods[i]);
        if (strcmp(name_of(methods[i]), "half") != 0) continue;
        TI(SetBreakpoint, methods[i], 0);
        TI(SetBreakpoint, methods[i], 0);
        TI(SetBreakpoint, methods[i], 1000);
    }
}

static void on_class_prepare(jvmtiEnv *env, JNIEnv *jni, jthread thread, jclass class) {
    char *signature;
    TI(GetClassSignature, class, &signature, NULL);
    if (strcmp(signature, "LSurveyed;") != 0) return;
    surveyed = (*jni)->NewGlobalRef(jni, class);
    describe_class(class);
}

static void on_breakpoint(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method, jlocation location) {
    jvmtiFrameInfo frames[2];
    jint count, value;
    TI(GetStackTrace, NULL, -1, 2, frames, &count);
    printf("breakpoint in %s, under %s at %ld\n", name_of(method), name_of(frames[0].method), frames[0].location);
    TI(GetLocalInt, thread, 0, 0, &value);
    TI(GetFrameLocation, thread, 2, &method, &location);
    TI(NotifyFramePop, thread, 0);
}

static void on_frame_pop(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method, jboolean by_exception) {
    printf("%s is popped%s\n", name_of(method), by_exception ? " by an exception" : "");
}

static jboolean is_surveyed(JNIEnv *jni, jmethodID method) {
    jclass owner;
    TI(GetMethodDeclaringClass, method, &owner);
    return (*jni)->IsSameObject(jni, owner, surveyed);
}

static void on_exception(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method, jlocation location,
                         jobject thrown, jmethodID catcher, jlocation handler) {
    if (is_surveyed(jni, method))
        printf("thrown in %s at %ld, for %s at %ld\n", name_of(method), location, name_of(catcher), handler);
}

static void on_catch(jvmtiEnv *env, JNIEnv *jni, jthread thread, jmethodID method, jlocation location, jobject thrown) {
    if (is_surveyed(jni, method)) printf("caught in %s at %ld\n", name_of(method), location);
}

static void on_thread_start(jvmtiEnv *env, JNIEnv *jni, jthread thread) {
    jvmtiThreadInfo info;
    if (!surveyed) return;
    TI(GetThreadInfo, thread, &info);
    if (strcmp(info.name, "surveyor") == 0) TI(SetThreadLocalStorage, NULL, info.name);
}

static void on_thread_end(jvmtiEnv *env, JNIEnv *jni, jthread thread) {
    void *name;
    TI(GetThreadLocalStorage, thread, &name);
    if (name) printf("%s ends\n", (char *)name);
}

static void on_object_free(jvmtiEnv *env, jlong tag) { freed_tag = (int)tag; }
static void on_vm_death(jvmtiEnv *env, JNIEnv *jni) { puts("the VM dies"); }

JNIEXPORT jint Java_Surveyed_freed(JNIEnv *jni, jclass self) { return freed_tag; }

JNIEXPORT void Java_Surveyed_tagItems(JNIEnv *jni, jclass self, jobjectArray items) {
    for (jsize i = 0; i < (*jni)->GetArrayLength(jni, items); i++)
        TI(SetTag, (*jni)->GetObjectArrayElement(jni, items, i), i + 1);
}

static jint on_reference(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo *info, jlong class_tag,
                         jlong from_class_tag, jlong bytes, jlong *tag, jlong *from_tag, jint length, void *data) {
    if (kind != JVMTI_HEAP_REFERENCE_FIELD) return 0;
    printf("field %d of %ld refers to %ld\n", info->field.index, *from_tag, *tag);
    return JVMTI_VISIT_OBJECTS;
}

static jint on_primitive(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo *info, jlong class_tag, jlong *tag,
                         jvalue value, jvmtiPrimitiveType type, void *total) {
    *(jint *)total += value.i + info->field.index;
    return 0;
}

static jvmtiIterationControl on_instance(jlong class_tag, jlong bytes, jlong *tag, void *total) {
    *(jint *)total += (jint)(bytes + *tag);
    return JVMTI_ITERATION_CONTINUE;
}

static jvmtiIterationControl on_old_reference(jvmtiObjectReferenceKind kind, jlong class_tag, jlong bytes, jlong *tag,
                                              jlong from_tag, jint index, void *total) {
    if (kind == JVMTI_REFERENCE_ARRAY_ELEMENT) *(jint *)total += (jint)*tag;
    return JVMTI_ITERATION_CONTINUE;
}

static void look_at_heap(JNIEnv *jni, jobject item) {
    jint weights = 0, sizes = 0, tags = 0, count;
    TI(ForceGarbageCollection);
    TI(FollowReferences, 0, NULL, item, &(jvmtiHeapCallbacks){.heap_reference_callback = on_reference}, NULL);
    TI(IterateThroughHeap, JVMTI_HEAP_FILTER_UNTAGGED, NULL,
       &(jvmtiHeapCallbacks){.primitive_field_callback = on_primitive}, &weights);
    TI(IterateOverInstancesOfClass, (*jni)->GetObjectClass(jni, item), JVMTI_HEAP_OBJECT_EITHER, on_instance, &sizes);
    TI(IterateOverReachableObjects, NULL, NULL, on_old_reference, &tags);
    TI(GetObjectsWithTags, 2, ((const jlong[]){2, 3}), &count, NULL, NULL);
    printf("weights %d, sizes %d, tags in arrays %d, %d of tags 2 and 3\n", weights, sizes, tags, count);
}

JNIEXPORT void Java_Surveyed_look(JNIEnv *jni, jclass self, jobject lock, jobject item) {
    jvmtiMonitorStackDepthInfo *held;
    jvmtiMonitorUsage usage;
    jvmtiStackInfo *stacks;
    jthread thread;
    jint count;
    TI(GetCurrentThread, &thread);
    TI(GetOwnedMonitorStackDepthInfo, thread, &count, &held);
    TI(GetObjectMonitorUsage, lock, &usage);
    TI(GetThreadListStackTraces, 1, &thread, 10, &stacks);
    printf("holds %d at depth %d, entered %d; state %x with %d frames, the first at %ld\n", count, held->stack_depth,
           usage.entry_count, stacks->state & JVMTI_JAVA_LANG_THREAD_STATE_MASK, stacks->frame_count,
           stacks->frame_buffer->location);
    jrawMonitorID monitor;
    TI(CreateRawMonitor, "survey", &monitor);
    TI(RawMonitorExit, monitor);
    TI(RawMonitorEnter, monitor);
    TI(RawMonitorWait, monitor, 1);
    TI(DestroyRawMonitor, monitor);
    TI(PopFrame, thread);
    look_at_heap(jni, item);
}

JNIEXPORT jint Agent_OnLoad(JavaVM *vm, char *options, void *reserved) {
    static const jvmtiCapabilities capabilities = {.can_tag_objects = 1,
                                                   .can_get_bytecodes = 1,
                                                   .can_get_line_numbers = 1,
                                                   .can_get_source_file_name = 1,
                                                   .can_get_source_debug_extension = 1,
                                                   .can_get_monitor_info = 1,
                                                   .can_get_owned_monitor_stack_depth_info = 1,
                                                   .can_maintain_original_method_order = 1,
                                                   .can_generate_breakpoint_events = 1,
                                                   .can_generate_exception_events = 1,
                                                   .can_generate_frame_pop_events = 1,
                                                   .can_generate_object_free_events = 1};
    static const jvmtiEventCallbacks callbacks = {.ClassPrepare = on_class_prepare,
                                                  .Breakpoint = on_breakpoint,
                                                  .FramePop = on_frame_pop,
                                                  .Exception = on_exception,
                                                  .ExceptionCatch = on_catch,
                                                  .ThreadStart = on_thread_start,
                                                  .ThreadEnd = on_thread_end,
                                                  .ObjectFree = on_object_free,
                                                  .VMDeath = on_vm_death};
    static const jvmtiEvent events[] = {
        JVMTI_EVENT_CLASS_PREPARE,   JVMTI_EVENT_BREAKPOINT,   JVMTI_EVENT_FRAME_POP,  JVMTI_EVENT_EXCEPTION,
        JVMTI_EVENT_EXCEPTION_CATCH, JVMTI_EVENT_THREAD_START, JVMTI_EVENT_THREAD_END, JVMTI_EVENT_OBJECT_FREE,
        JVMTI_EVENT_VM_DEATH,        JVMTI_EVENT_SINGLE_STEP};
    setvbuf(stdout, NULL, _IOLBF, 0);
    (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11);
    if (options) TI(AddCapabilities, &(jvmtiCapabilities){.can_pop_frame = 1});
    TI(AddCapabilities, &capabilities);
    TI(SetEventCallbacks, &callbacks, sizeof callbacks);
    for (size_t i = 0; i < sizeof events / sizeof *events; i++)
        TI(SetEventNotificationMode, JVMTI_ENABLE, events[i], NULL);
    TI(GetLoadedClasses, &(jint){0}, &(jclass *){0});
    return JNI_OK;
}
