/* vm.h: a JVM that cases can run on, as named by `--vm`. */
#pragma once

#include "harness/cases/condition.h"
#include "harness/jvm/probe.h"
#include "harness/jvm/vendor.h"
#include "harness/support/status.h"

#define VM_DEFAULT "builtin"
#define VM_MODEL_FLAG "-XX:SpillwayMemoryModel="

extern const char *const vm_builtin_specs[];

typedef struct {
    const char *spec;     /* as the user wrote it */
    TextList command;     /* the executable, then the VM's own flags */
    Probe probe;          /* with a `problem` if it does not start */
    const Vendor *vendor; /* NULL if it does not start */
    TextList names;       /* what `vm:` conditions call it */
    bool is_builtin;      /* by that name, and so with no wrapper around its launcher */
    bool permgen;         /* it keeps classes there, and has no metaspace */
    Table collectors;     /* those tried so far */
} Vm;

/* Finds and probes a VM. One that is there but does not start is no failure here: its cases fail.
 * A relative path in `spec` starts from `folder`. */
Status vm_open(Pool *pool, const char *spec, const char *folder, Vm *vm);

/* The collector of this name, if the VM starts with it. */
const Collector *vm_find_collector(Pool *pool, Vm *vm, const char *name);

/* The name of the collector that some flags choose, or NULL. */
const char *vm_chosen_collector(const Vm *vm, TextList flags);

void vm_add_collector_flags(Pool *pool, TextList *flags, const Collector *collector);

bool vm_has_region(const Vm *vm, const char *region);
