/* vendor.h: all that differs between makes of JVM, as data. To support another, add its rows to vendor.c. */
#pragma once

#include "harness/cases/vocabulary.h"

#include <stdbool.h>

typedef struct {
    const char *name;          /* as in `gc:` */
    const char *flag, *unlock; /* `unlock` goes first, if there is one */
    int last_java;             /* later releases ignore the flag; 0 if none does */
} Collector;

/* A flag that makes a JVM quieter, or its errors repeatable. */
typedef struct {
    const char *flag;
    int first_java;
    bool for_heap_faults; /* only under a fault that fills the heap */
} SteadyingFlag;

/* Each array ends with a zeroed row. */
typedef struct {
    const char *title;
    const char *signature;       /* a part of java.vm.name */
    const char *const *names;    /* as in `vm:`, the most exact first */
    const char *const *limits;   /* by Limit: the flag that a size in bytes completes, or NULL */
    const Collector *collectors; /* the first is the default, and is always there */
    const SteadyingFlag *steadying;
    const char *seed_flag;
    bool refuses_requests; /* it can inject `fail` */
    bool inspects;         /* it can stop a debugger at a fault, and dump the heap at any error */
    bool untested;         /* its rows come from its documentation */
} Vendor;

extern const Collector vendor_hotspot_collectors[];

/* The vendor of a VM with this java.vm.name. There is always one. */
const Vendor *vendor_identify(const char *vm_name);

/* The region that an OutOfMemoryError's message names, which may be "none"; NULL for any other message. */
const char *vendor_region_of_message(const char *message);

/* The flags that make a JVM stop at an OutOfMemoryError before it is thrown, and what it then prints. */
typedef struct {
    const char *flag, *banner;
} StopHook;

extern const StopHook vendor_stop_hooks[];

/* The flags by which a user sets the largest heap, directly and otherwise, and the initial one. */
extern const char *const vendor_heap_flags[];
extern const char *const vendor_heap_share_flags[];
extern const char *const vendor_initial_heap_flags[];

/* The same for the other regions that count towards a JVM's resident memory. */
extern const char *const vendor_class_memory_flags[];
extern const char *const vendor_direct_memory_flags[];
