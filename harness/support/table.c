#include "harness/support/table.h"

#include "harness/support/digest.h"

#include <string.h>

typedef struct TableSlot {
    const char *key;
    void *value;
} TableSlot;

static TableSlot *find(const Table *table, const char *key) {
    Digest digest = digest_begin();
    digest_add_text(&digest, key);
    size_t mask = table->capacity - 1, i = digest_number(digest) & mask;
    while (table->slots[i].key && strcmp(table->slots[i].key, key) != 0) i = (i + 1) & mask;
    return &table->slots[i];
}

static void grow(Pool *pool, Table *table) {
    Table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 16;
    table->slots = pool_alloc(pool, table->capacity * sizeof(TableSlot));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key) *find(table, old.slots[i].key) = old.slots[i];
}

void **table_slot(Pool *pool, Table *table, const char *key) {
    if (2 * table->count >= table->capacity) grow(pool, table);
    TableSlot *slot = find(table, key);
    if (!slot->key) {
        slot->key = key;
        table->count++;
    }
    return &slot->value;
}
