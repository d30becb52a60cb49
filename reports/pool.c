/* pool.c: a bump allocator over a chain of blocks. */
#include "reports/pool.h"

#include <errno.h>
#include <pthread.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef POOL_BLOCK_BYTES /* sanitized builds set it to 0, so that ASan sees each allocation apart */
#define POOL_BLOCK_BYTES (32 * 1024)
#endif

enum { BLOCK_BYTES = POOL_BLOCK_BYTES, EXIT_BROKEN_ENVIRONMENT = 3 };

struct PoolBlock {
    struct PoolBlock *older;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

typedef LIST(char) AnyList;

void *pool_require(void *memory) {
    if (memory) return memory;
    /* One thread exits, and any other waits here. An exit handler may run out again, and the next one then runs. */
    static pthread_mutex_t exiting = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    static bool told;
    pthread_mutex_lock(&exiting);
    if (!told) fputs("spillway: error: out of memory: the system gives Spillway itself no more\n", stderr);
    told = true;
    exit(EXIT_BROKEN_ENVIRONMENT);
}

void *pool_require_if_short(void *result) { return !result && errno == ENOMEM ? pool_require(NULL) : result; }

typedef struct {
    char **text;
    size_t *length, capacity;
    bool is_cut_short;
} MemoryStream;

/* It must not exit, since exiting flushes this stream again. */
static ssize_t append(void *cookie, const char *bytes, size_t count) {
    MemoryStream *stream = cookie;
    size_t end = *stream->length + count;
    if (end >= stream->capacity) {
        size_t capacity = end + end / 2 + 1;
        char *grown = realloc(*stream->text, capacity);
        stream->is_cut_short |= !grown;
        if (!grown) return 0;
        *stream->text = grown;
        stream->capacity = capacity;
    }
    memcpy(*stream->text + *stream->length, bytes, count);
    (*stream->text)[ *stream->length = end] = '\0';
    return (ssize_t)count;
}

static int release(void *cookie) {
    if (((MemoryStream *)cookie)->is_cut_short) pool_require(NULL);
    free(cookie);
    return 0;
}

FILE *pool_open_memstream(char **text, size_t *length) {
    MemoryStream *stream = pool_require(malloc(sizeof *stream));
    *stream = (MemoryStream){text, length, .capacity = 1};
    *text = pool_require(calloc(1, 1));
    *length = 0;
    return pool_require(fopencookie(stream, "w", (cookie_io_functions_t){.write = append, .close = release}));
}

void *pool_alloc(Pool *pool, size_t bytes) {
    size_t rounded = (bytes + alignof(max_align_t) - 1) & -alignof(max_align_t);
    struct PoolBlock *block = pool->newest;
    if (!block || block->size - block->used < rounded) {
        size_t size = rounded > BLOCK_BYTES ? rounded : BLOCK_BYTES;
        block = pool_require(calloc(1, sizeof *block + size));
        block->older = pool->newest;
        block->size = size;
        pool->newest = block;
    }
    block->used += rounded;
    return block->bytes + block->used - rounded;
}

char *pool_copy_bytes(Pool *pool, const void *bytes, size_t length) {
    char *copy = pool_alloc(pool, length + 1);
    return length ? memcpy(copy, bytes, length) : copy;
}

char *pool_copy(Pool *pool, const char *text) { return text ? pool_copy_bytes(pool, text, strlen(text)) : NULL; }

char *pool_format(Pool *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    char *copy = pool_copy_bytes(pool, pool_require(length < 0 ? NULL : text), length);
    free(text);
    return copy;
}

void pool_free(Pool *pool) {
    while (pool->newest) {
        struct PoolBlock *older = pool->newest->older;
        free(pool->newest);
        pool->newest = older;
    }
}

void *pool_list_add(Pool *pool, void *list, size_t item_size) {
    AnyList any; /* copied in and out, because the caller's list has another type */
    memcpy(&any, list, sizeof any);
    if (any.count >= any.capacity) {
        any.capacity = any.count ? 2 * any.count : 2;
        char *items = pool_alloc(pool, any.capacity * item_size);
        any.items = any.count ? memcpy(items, any.items, any.count * item_size) : items;
    }
    void *item = memset(any.items + item_size * any.count++, 0, item_size);
    memcpy(list, &any, sizeof any);
    return item;
}

void pool_list_sort(void *list, size_t item_size, int (*compare)(const void *, const void *)) {
    AnyList any;
    memcpy(&any, list, sizeof any);
    if (any.count > 1) qsort(any.items, any.count, item_size, compare);
}
