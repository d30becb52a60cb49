/* jni_references.c: local, global and weak references. A local one is a slot among the thread's handles, which holds
 * NULL once it is deleted. */
#include "vm/jni/jni_functions.h"

enum { MAX_LOCAL_CAPACITY = 1 << 16 }; /* HotSpot's */

/* PushLocalFrame leaves a handle on void.class as the frame's floor. These slots tell such floors from a program's
 * own references to that class. */
static Map frame_floors;

static Object *floor_marker(void) { return class_mirror(known.primitives['V']); }

static void drop_deleted_from_top(HandleStack *handles) {
    while (handles->chunk && handles->top > handles->chunk->slots && !handles->top[-1]) handles->top--;
}

static Object **find_deleted_slot(const HandleStack *handles) {
    for (Object **slot = handles->top; slot-- > handles->chunk->slots && *slot != floor_marker();)
        if (!*slot) return slot;
    return NULL;
}

jobject jni_local(JNIEnv *env, Object *object) {
    HandleStack *handles = &thread_of_env(env)->handles;
    bool is_full = handles->chunk && handles->top == handles->end;
    Object **slot = unlikely(is_full) && object ? find_deleted_slot(handles) : NULL;
    if (!slot) return handles_push(handles, object);
    *slot = object;
    return (jobject)slot;
}

jobject jni_NewLocalRef(JNIEnv *env, jobject reference) { return jni_local(env, handle_get(reference)); }

void jni_DeleteLocalRef(JNIEnv *env, jobject reference) {
    HandleStack *handles = &thread_of_env(env)->handles;
    if (!reference || !handles_contain(handles, (Object **)reference)) return;
    *(Object **)reference = NULL;
    drop_deleted_from_top(handles);
}

jint jni_EnsureLocalCapacity(JNIEnv *env, jint capacity) {
    return capacity >= 0 && capacity <= MAX_LOCAL_CAPACITY ? JNI_OK : JNI_ERR;
}

jint jni_PushLocalFrame(JNIEnv *env, jint capacity) {
    if (jni_EnsureLocalCapacity(env, capacity) != JNI_OK) return JNI_ERR;
    Handle floor = handle_new(thread_of_env(env), floor_marker());
    map_put(&frame_floors, MAP_KEY(floor), floor);
    return JNI_OK;
}

static void release_local_frame(HandleStack *handles) {
    for (HandleChunk *chunk = handles->chunk; chunk; chunk = chunk->previous) {
        for (Object **slot = handles_top_in(handles, chunk); slot-- > chunk->slots;) {
            if (*slot != floor_marker() || !map_get(&frame_floors, MAP_KEY(slot))) continue;
            map_remove(&frame_floors, MAP_KEY(slot));
            handles_release(handles, (HandleStack){chunk, slot, handle_chunk_end(chunk)});
            drop_deleted_from_top(handles);
            return;
        }
    }
}

jobject jni_PopLocalFrame(JNIEnv *env, jobject result) {
    Object *object = handle_get(result);
    release_local_frame(&thread_of_env(env)->handles);
    return jni_local(env, object);
}

static jobject new_root(RootSet *set, jobject reference) {
    Object *object = handle_get(reference);
    return object ? (jobject)roots_add(set, object) : NULL;
}

jobject jni_NewGlobalRef(JNIEnv *env, jobject reference) { return new_root(&strong_roots, reference); }

jweak jni_NewWeakGlobalRef(JNIEnv *env, jobject reference) { return new_root(&weak_roots, reference); }

void jni_DeleteGlobalRef(JNIEnv *env, jobject reference) {
    if (reference) roots_remove(&strong_roots, (Object **)reference);
}

void jni_DeleteWeakGlobalRef(JNIEnv *env, jweak reference) {
    if (reference) roots_remove(&weak_roots, (Object **)reference);
}

jboolean jni_IsSameObject(JNIEnv *env, jobject a, jobject b) { return handle_get(a) == handle_get(b); }

jobjectRefType jni_GetObjectRefType(JNIEnv *env, jobject reference) {
    if (!reference) return JNIInvalidRefType;
    if (roots_contain(&strong_roots, (Object **)reference)) return JNIGlobalRefType;
    if (roots_contain(&weak_roots, (Object **)reference)) return JNIWeakGlobalRefType;
    return JNILocalRefType;
}
