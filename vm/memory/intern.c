/* Entries lie in the order of their strings' ages, which is how a collection wants them, and an index finds them. Those
 * whose string may be young are also listed apart, so that a young collection does not pay for the old ones. */
#include "vm/memory/intern.h"

#include "vm/base/hash_index.h"
#include "vm/base/vec.h"
#include "vm/core/flags.h"
#include "vm/memory/java_string.h"
#include "vm/memory/metaspace.h"
#include "vm/memory/spaces.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { ENTRIES_PER_BUCKET = 2, MOST_BUCKETS = 1 << 24, JDK6_BUCKETS = 1009, JDK7_BUCKETS = 60013 };
enum { PREFETCH_DISTANCE = 16 };

typedef struct {
    HeapRef string; /* 0 if the entry is free */
    uint32_t hash;  /* or the number of the next free entry */
} Entry;

/* A string's bytes as String.value has them. */
typedef struct {
    Bytes bytes;
    uint32_t hash; /* not String.hashCode: strings that share one are too easy to come by */
    bool latin1;
} Key;

static VEC(Entry) entries;
static VEC(uint32_t) young_entries;
static HashIndex entry_index;
static uint32_t free_entries, most_entries;

static Entry *entry_at(uint32_t number) { return &entries.items[number - 1]; }

static Key key_of(Bytes bytes, bool latin1) { return (Key){bytes, bytes_hash(bytes), latin1}; }

static Bytes bytes_of_string(const Object *string) {
    const Object *value = string_value(string);
    return (Bytes){ARRAY_DATA(uint8_t, value), (uint32_t)value->length};
}

static Key key_of_string(const Object *string) { return key_of(bytes_of_string(string), string_is_latin1(string)); }

static Object *find(Key key) {
    HASH_INDEX_FOR_EACH (slot, &entry_index, key.hash) {
        Object *string = ref_decode(entry_at(slot->value)->string);
        if (string_is_latin1(string) == key.latin1 && bytes_equal(bytes_of_string(string), key.bytes)) return string;
    }
    return NULL;
}

static Object *add(Object *string, uint32_t hash) {
    uint32_t number = free_entries;
    if (number) {
        free_entries = entry_at(number)->hash;
    } else {
        VEC_PUSH(entries, (Entry){0});
        number = (uint32_t)entries.count;
    }
    *entry_at(number) = (Entry){ref_encode(string), hash};
    hash_index_add(&entry_index, hash, number);
    if (spaces_is_young(string)) VEC_PUSH(young_entries, number);
    most_entries = MAX(most_entries, entry_index.count);
    return string;
}

static Object *copy_to_permgen(Thread *t, Handle original) {
    size_t string_bytes = known.String->instance_bytes, value_bytes = object_bytes(string_value(handle_get(original)));
    Object *string = metaspace_alloc_objects(t, string_bytes + value_bytes);
    if (!string) return NULL;
    Object *value = (Object *)((char *)string + string_bytes);
    memcpy(&value->klass, &string_value(handle_get(original))->klass, value_bytes - offsetof(Object, klass));
    spaces_note_old_object(value, value_bytes);
    string->klass = low_from(known.String);
    object_set_ref(string, known.string_value, value);
    FIELD(uint8_t, string, known.string_coder) = !string_is_latin1(handle_get(original));
    return string;
}

Object *intern_string(Thread *t, Handle string) {
    Key key = key_of_string(handle_get(string));
    Object *found = find(key);
    if (found) return found;
    Object *kept = options.memory_model == MEMORY_MODEL_JDK6 ? copy_to_permgen(t, string) : handle_get(string);
    if (kept && listeners.interned) listeners.interned(t, kept);
    return kept ? add(kept, key.hash) : NULL;
}

Object *intern_utf8(Thread *t, const char *modified_utf8, size_t length) {
    if (string_text_is_ascii(modified_utf8, length)) {
        Object *found = find(key_of((Bytes){(const uint8_t *)modified_utf8, (uint32_t)length}, true));
        if (found) return found;
    }
    HANDLE_SCOPE(t);
    Handle string = handle_new(t, string_from_utf8(t, modified_utf8, length));
    return string ? intern_string(t, string) : NULL;
}

bool intern_holds(const Object *string) { return find(key_of_string(string)) == string; }
size_t intern_count(void) { return entry_index.count; }

static void free_entries_of(const uint32_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count)
            hash_index_prefetch(&entry_index, entry_at(numbers[i + PREFETCH_DISTANCE])->hash);
        hash_index_remove(&entry_index, entry_at(numbers[i])->hash, numbers[i]);
        entry_at(numbers[i])->hash = free_entries;
        free_entries = numbers[i];
    }
}

void intern_sweep(RootVisitor update, bool young_only) {
    VEC(uint32_t) dead = {0};
    size_t candidates = young_only ? young_entries.count : entries.count, still_young = 0;
    for (size_t i = 0; i < candidates; i++) {
        uint32_t number = young_only ? young_entries.items[i] : (uint32_t)i + 1;
        Object *string = ref_decode(entry_at(number)->string);
        if (!string) continue;
        update(&string, NULL);
        entry_at(number)->string = ref_encode(string);
        if (!string)
            VEC_PUSH(dead, number);
        else if (spaces_is_young(string))
            young_entries.items[still_young++] = number;
    }
    young_entries.count = still_young;
    free_entries_of(dead.items, dead.count);
    VEC_FREE(dead);
}

/* Before JDK 11 HotSpot's table had exactly the size asked for, and kept it. */
static uint32_t hotspot_bucket_count(void) {
    if (metaspace_is_permgen() && FLAG_GIVEN(StringTableSize)) return (uint32_t)FLAG(StringTableSize);
    if (metaspace_is_permgen()) return options.memory_model == MEMORY_MODEL_JDK6 ? JDK6_BUCKETS : JDK7_BUCKETS;
    uint32_t count = 1U << (32 - __builtin_clz((uint32_t)FLAG(StringTableSize) - 1));
    while (most_entries > count * ENTRIES_PER_BUCKET && count < MOST_BUCKETS) count *= 2;
    return count;
}

/* These are the figures of the chained table that HotSpot would have for the same strings. */
void intern_print_statistics(FILE *out) {
    uint32_t bucket_count = hotspot_bucket_count();
    AUTO_FREE uint32_t *lengths = checked_calloc(bucket_count, sizeof *lengths);
    size_t literal_bytes = 0, longest = 0, squares = 0, count = intern_count();
    FOR_EACH (entry, entries) {
        const Object *string = ref_decode(entry->string);
        if (!string) continue;
        literal_bytes += object_bytes(string) + object_bytes(string_value(string));
        size_t length = ++lengths[entry->hash % bucket_count];
        longest = MAX(longest, length);
        squares += 2 * length - 1;
    }
    size_t bucket_bytes = (size_t)bucket_count * 8, entry_bytes = count * 16;
    double mean = (double)count / bucket_count, variance = (double)squares / bucket_count - mean * mean;
    fprintf(out, "StringTable statistics:\n");
    fprintf(out, "Number of buckets       : %9u = %9zu bytes, each 8\n", bucket_count, bucket_bytes);
    fprintf(out, "Number of entries       : %9zu = %9zu bytes, each 16\n", count, entry_bytes);
    fprintf(out, "Number of literals      : %9zu = %9zu bytes, avg %7.3f\n", count, literal_bytes,
            (double)literal_bytes / (double)MAX(count, 1));
    fprintf(out, "Total footprint         : %9s = %9zu bytes\n", "", bucket_bytes + entry_bytes + literal_bytes);
    fprintf(out, "Average bucket size     : %9.3f\n", mean);
    fprintf(out, "Variance of bucket size : %9.3f\n", variance);
    fprintf(out, "Std. dev. of bucket size: %9.3f\n", sqrt(variance));
    fprintf(out, "Maximum bucket size     : %9zu\n", longest);
    fflush(out);
}
