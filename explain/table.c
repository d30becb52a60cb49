/* table.c: open addressing with linear probing. */
#include "explain/table.h"

struct TableEntry {
    uint64_t key;
    uint32_t value;
};

void *table_grow(void *items, size_t *capacity, size_t item_size) {
    *capacity = *capacity ? 2 * *capacity : 256;
    return pool_require(reallocarray(items, *capacity, item_size));
}

static struct TableEntry *entry_for(const Table *table, uint64_t key) {
    size_t mask = table->capacity - 1;
    size_t at = (key ^ key >> 32) * 0x9E3779B97F4A7C15U >> (64 - __builtin_ctzl(table->capacity));
    while (table->entries[at].value && table->entries[at].key != key) at = (at + 1) & mask;
    return &table->entries[at];
}

uint32_t table_get(const Table *table, uint64_t key) { return table->count ? entry_for(table, key)->value : 0; }

static void enlarge(Table *table) {
    Table larger = {.count = table->count, .capacity = table->capacity ? 2 * table->capacity : 64};
    larger.entries = TABLE_NEW(struct TableEntry, larger.capacity);
    for (size_t i = 0; i < table->capacity; i++)
        if (table->entries[i].value) *entry_for(&larger, table->entries[i].key) = table->entries[i];
    free(table->entries);
    *table = larger;
}

void table_put(Table *table, uint64_t key, uint32_t value) {
    if (2 * table->count >= table->capacity) enlarge(table);
    struct TableEntry *entry = entry_for(table, key);
    table->count += !entry->value;
    *entry = (struct TableEntry){key, value};
}

void table_free(Table *table) {
    free(table->entries);
    *table = (Table){0};
}
