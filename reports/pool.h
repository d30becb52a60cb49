/* pool.h: memory that is freed all at once, and lists that grow inside it.
 * P1. No call returns NULL: with no memory left, the process says so and exits with status 3.
 * P2. Memory comes zeroed, and a zeroed Pool or list is empty and ready for use. */
#pragma once

#include <stddef.h>
#include <stdio.h>

typedef struct {
    struct PoolBlock *newest;
} Pool;

void *pool_alloc(Pool *pool, size_t bytes);
char *pool_copy(Pool *pool, const char *text); /* NULL gives NULL */
char *pool_copy_bytes(Pool *pool, const void *bytes, size_t length);
char *pool_format(Pool *pool, const char *format, ...) __attribute__((format(printf, 2, 3), returns_nonnull));
void pool_free(Pool *pool);

/* Applies P1 to what another allocator returned. */
void *pool_require(void *memory) __attribute__((returns_nonnull));
/* The same for a call that may fail for other reasons too: it exits only on NULL with ENOMEM. */
void *pool_require_if_short(void *result);

/* open_memstream, with P1 applied when it is closed: glibc's own drops what it has no memory for, and sets no error. */
FILE *pool_open_memstream(char **text, size_t *length) __attribute__((returns_nonnull));

#define POOL_NEW(pool, Type) ((Type *)pool_alloc(pool, sizeof(Type)))

#define LIST(Type)              \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }
typedef LIST(const char *) TextList;

/* Appends a zeroed item and gives its address, which holds until the next append to this list. */
#define LIST_ADD(pool, list) ((__typeof__(&*(list).items))pool_list_add(pool, &(list), sizeof *(list).items))
#define LIST_SORT(list, compare) pool_list_sort(&(list), sizeof *(list).items, compare)
#define FOR_EACH(item, list) for (__auto_type item = (list).items; item && item < (list).items + (list).count; item++)

void *pool_list_add(Pool *pool, void *list, size_t item_size);
void pool_list_sort(void *list, size_t item_size, int (*compare)(const void *, const void *));
