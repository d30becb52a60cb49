/* Entries are numbered from 1 and chained from their bucket. Those whose string may be young are also listed apart, so
 * that a young collection does not pay for the old ones. */
#include "vm/memory/intern.h"

#include "vm/base/vec.h"
#include "vm/core/flags.h"
#include "vm/memory/java_string.h"
#include "vm/memory/metaspace.h"
#include "vm/memory/spaces.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { ENTRIES_PER_BUCKET = 2, MOST_BUCKETS = 1 << 24, JDK6_BUCKETS = 1009, JDK7_BUCKETS = 60013 };

typedef struct {
    HeapRef string; /* 0 if the entry is free */
    uint32_t hash, next;
} Entry;

/* A string's bytes as String.value has them. */
typedef struct {
    const uint8_t *bytes;
    uint32_t length, hash;
    bool latin1;
} Key;

static VEC(Entry) entries;
static VEC(uint32_t) young_entries;
static uint32_t *buckets, bucket_count, entry_count, free_entries;

static Entry *entry_at(uint32_t number) { return &entries.items[number - 1]; }
static uint32_t *bucket_of(uint32_t hash) { return &buckets[hash % bucket_count]; }

static void link_entry(uint32_t number) {
    uint32_t *bucket = bucket_of(entry_at(number)->hash);
    entry_at(number)->next = *bucket;
    *bucket = number;
}

static void set_bucket_count(uint32_t count) {
    free(buckets);
    buckets = checked_calloc(count, sizeof *buckets);
    bucket_count = count;
    for (uint32_t number = 1; number <= entries.count; number++)
        if (entry_at(number)->string) link_entry(number);
}

/* Before JDK 11 the table had exactly the size asked for, and kept it. */
static uint32_t first_bucket_count(void) {
    if (!metaspace_is_permgen()) return 1U << (32 - __builtin_clz((uint32_t)FLAG(StringTableSize) - 1));
    if (FLAG_GIVEN(StringTableSize)) return (uint32_t)FLAG(StringTableSize);
    return options.memory_model == MEMORY_MODEL_JDK6 ? JDK6_BUCKETS : JDK7_BUCKETS;
}

/* Not String.hashCode: strings that share one are too easy to come by. This mixes in eight bytes at a time. */
static Key key_of(const uint8_t *bytes, uint32_t length, bool latin1) {
    uint64_t hash = length;
    for (uint32_t done = 0; done < length; done += sizeof(uint64_t)) {
        uint64_t word = 0;
        if (length - done >= sizeof word)
            memcpy(&word, bytes + done, sizeof word);
        else
            for (uint32_t i = done; i < length; i++) word = word << 8 | bytes[i];
        hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return (Key){bytes, length, (uint32_t)(hash * 0x9E3779B97F4A7C15U >> 32), latin1};
}

static Key key_of_string(const Object *string) {
    const Object *value = string_value(string);
    return key_of(ARRAY_DATA(uint8_t, value), (uint32_t)value->length, string_is_latin1(string));
}

static Object *find(Key key) {
    if (unlikely(!buckets)) set_bucket_count(first_bucket_count());
    for (uint32_t number = *bucket_of(key.hash); number; number = entry_at(number)->next) {
        if (entry_at(number)->hash != key.hash) continue;
        Object *string = ref_decode(entry_at(number)->string), *value = string_value(string);
        if ((uint32_t)value->length == key.length && string_is_latin1(string) == key.latin1 &&
            memcmp(ARRAY_DATA(uint8_t, value), key.bytes, key.length) == 0)
            return string;
    }
    return NULL;
}

static Object *add(Object *string, uint32_t hash) {
    uint32_t number = free_entries;
    if (number) {
        free_entries = entry_at(number)->next;
    } else {
        VEC_PUSH(entries, (Entry){0});
        number = (uint32_t)entries.count;
    }
    *entry_at(number) = (Entry){ref_encode(string), hash, 0};
    link_entry(number);
    if (spaces_is_young(string)) VEC_PUSH(young_entries, number);
    if (++entry_count > bucket_count * ENTRIES_PER_BUCKET && bucket_count < MOST_BUCKETS && !metaspace_is_permgen())
        set_bucket_count(bucket_count * 2);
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
        Object *found = find(key_of((const uint8_t *)modified_utf8, (uint32_t)length, true));
        if (found) return found;
    }
    HANDLE_SCOPE(t);
    Handle string = handle_new(t, string_from_utf8(t, modified_utf8, length));
    return string ? intern_string(t, string) : NULL;
}

bool intern_holds(const Object *string) { return find(key_of_string(string)) == string; }
size_t intern_count(void) { return entry_count; }

/* False if the entry's string has died, in which case the entry is free but still in its chain. */
static bool update_entry(uint32_t number, RootVisitor update) {
    Object *string = ref_decode(entry_at(number)->string);
    update(&string, NULL);
    entry_at(number)->string = ref_encode(string);
    entry_count -= !string;
    return string;
}

static void free_entry(uint32_t number) {
    entry_at(number)->next = free_entries;
    free_entries = number;
}

/* Frees all the dead entries of a chain, so that a long chain is walked once. A hash of 0 shows that it was done. */
static void prune_bucket(uint32_t *link) {
    while (*link) {
        uint32_t number = *link;
        if (entry_at(number)->string) {
            link = &entry_at(number)->next;
            continue;
        }
        *link = entry_at(number)->next;
        entry_at(number)->hash = 0;
        free_entry(number);
    }
}

void intern_sweep(RootVisitor update, bool young_only) {
    static VEC(uint32_t) dead;
    size_t candidates = young_only ? young_entries.count : entries.count, still_young = 0;
    for (size_t i = 0; i < candidates; i++) {
        uint32_t number = young_only ? young_entries.items[i] : (uint32_t)i + 1;
        if (!entry_at(number)->string) continue;
        if (!update_entry(number, update))
            VEC_PUSH(dead, number);
        else if (entry_at(number)->string >= spaces.young_bound)
            young_entries.items[still_young++] = number;
    }
    young_entries.count = still_young;
    if (dead.count) prune_bucket(bucket_of(0)); /* for those whose hash is 0 anyway */
    FOR_EACH (number, dead)
        if (entry_at(*number)->hash) prune_bucket(bucket_of(entry_at(*number)->hash));
    VEC_FREE(dead);
}

/* Buckets and entries are given at HotSpot's sizes, so that the figures can be compared. */
void intern_print_statistics(FILE *out) {
    size_t literal_bytes = 0, longest = 0, squares = 0, count = entry_count;
    for (uint32_t bucket = 0; bucket < bucket_count; bucket++) {
        size_t length = 0;
        for (uint32_t number = buckets[bucket]; number; number = entry_at(number)->next, length++) {
            const Object *string = ref_decode(entry_at(number)->string);
            literal_bytes += object_bytes(string) + object_bytes(string_value(string));
        }
        longest = MAX(longest, length);
        squares += length * length;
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
