/* management.h: the functions behind java.lang.management, which libmanagement reaches through one table. Their
 * signatures and structures are fixed by version 3 of the JDK's private interface, "JMM". */
#pragma once

#include "vm/core/thread.h"
#include "vm/memory/pools.h"

typedef struct {
    jlong count, start_millis, end_millis;
    Handle usages_before, usages_after; /* the caller's arrays, with an element for each pool */
    jint extra_capacity;
    jvalue *extras;
    jint extra_count;
} LastCollection;

typedef struct {
    const char *name;
    char type;
    const char *description;
} CollectionExtra;

typedef struct {
    Handle name;
    jvalue value;
    int type, origin;
    unsigned writable : 1, external : 1;
    void *reserved[2];
} FlagDescription;

typedef struct {
    const char *name, *description, *impact, *permission_class, *permission_name, *permission_action;
    int argument_count;
    jboolean enabled;
} CommandDescription;

typedef struct {
    const char *name, *description, *type, *default_value;
    jboolean mandatory, is_option, repeatable;
    int position;
} ArgumentDescription;

/* management_memory.c. A bean is one of those that these functions handed out. */
Handle management_pools(Thread *t, Handle manager);
Handle management_managers(Thread *t, Handle pool);
Handle management_pool_usage(Thread *t, Handle pool);
Handle management_pool_peak(Thread *t, Handle pool);
Handle management_pool_usage_after_collection(Thread *t, Handle pool);
Handle management_total_usage(Thread *t, jboolean heap);
jint management_collection_extras(Thread *t, Handle collector, CollectionExtra *extras, jint count);
void management_last_collection(Thread *t, Handle collector, LastCollection *last);
PoolId management_pool_id(Handle pool);
CollectorId management_collector_id(Handle collector);
Handle management_collector_bean(CollectorId collector);
const char *management_collector_name(CollectorId collector);
bool management_collector_empties(CollectorId collector, PoolId pool);
Object *management_new_usage(Thread *t, PoolUsage usage);
MUST_CHECK bool management_fill_usages(Thread *t, Handle array, const PoolUsage *usages);

/* management_alerts.c */
void management_set_sensor(Thread *t, Handle pool, jint threshold_kind, Handle sensor);
jlong management_set_threshold(Thread *t, Handle pool, jint threshold_kind, jlong bytes);
void management_notify_of_collections(Thread *t, Handle collector, jboolean enabled);

/* management_threads.c. The id 0 is the current thread. */
jint management_describe_threads(Thread *t, Handle ids, jint max_depth, Handle infos);
Handle management_dump_threads(Thread *t, Handle ids, jboolean monitors, jboolean synchronizers, jint max_depth);
Handle management_find_deadlocks(Thread *t, jboolean monitors_only);
Handle management_find_monitor_deadlocks(Thread *t);
jlong management_run_time(Thread *t, jlong id);
void management_run_times(Thread *t, Handle ids, Handle times);
jlong management_allocation(Thread *t, jlong id);
void management_allocations(Thread *t, Handle ids, Handle sizes);
void management_reset_contention(jlong id, bool counts, bool times); /* here the id 0 is every thread */

/* management_flags.c */
Handle management_flag_names(Thread *t);
jint management_describe_flags(Thread *t, Handle names, FlagDescription *descriptions, jint count);
void management_set_flag(Thread *t, Handle name, jvalue value);

/* management_commands.c */
jint management_dump_heap(Thread *t, Handle path, jboolean live_only);
Handle management_command_names(Thread *t);
void management_describe_commands(Thread *t, Handle names, CommandDescription *descriptions);
void management_describe_arguments(Thread *t, Handle name, ArgumentDescription *descriptions, jint count);
Handle management_run_command(Thread *t, Handle line);
