/* handle.h: references that C code holds across a collection. A Handle is a JNI local reference: the address of a
 * root. NULL stands for null. */
#pragma once

#include "vm/core/types.h"

#include <jni.h>

typedef jobject Handle;

typedef struct HandleChunk {
    struct HandleChunk *previous;
    const struct HandleStack *owner; /* NULL for the spare one */
    Object *slots[126];
} HandleChunk;

/* A thread's handles, and also a mark to which they can be released. Zeroed, it is empty. */
typedef struct HandleStack {
    HandleChunk *chunk;
    Object **top, **end;
} HandleStack;

static inline Object *handle_get(Handle handle) { return handle ? *(Object **)handle : NULL; }
/* Any root slot serves as a handle while it lives. */
static inline Handle handle_of_slot(Object **slot) { return *slot ? (Handle)slot : NULL; }

static inline Object **handle_chunk_end(HandleChunk *chunk) { return chunk->slots + COUNT_OF(chunk->slots); }
/* Where the slots in use end. */
static inline Object **handles_top_in(const HandleStack *handles, HandleChunk *chunk) {
    return chunk == handles->chunk ? handles->top : handle_chunk_end(chunk);
}

void handles_grow(HandleStack *handles);
void handles_drop_chunks(HandleStack *handles, const HandleChunk *keep);
bool handles_contain(const HandleStack *handles, Object **slot);
void handles_visit(HandleStack *handles, RootVisitor visit, void *context);

static inline Handle handles_push(HandleStack *handles, Object *object) {
    if (!object) return NULL;
    if (unlikely(handles->top == handles->end)) handles_grow(handles);
    *handles->top = object;
    return (Handle)handles->top++;
}

static inline void handles_release(HandleStack *handles, HandleStack mark) {
    if (unlikely(handles->chunk != mark.chunk)) handles_drop_chunks(handles, mark.chunk);
    *handles = mark;
}
