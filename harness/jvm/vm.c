#include "harness/jvm/vm.h"

#include "faults/protocol.h"
#include "harness/jvm/jdk.h"
#include "harness/support/place.h"
#include "harness/support/str.h"

#include <string.h>

const char *const vm_builtin_specs[] = {"builtin", "builtin:jdk6", "builtin:jdk7", NULL};

static const char *find_executable(Pool *pool, const char *folder, const char *word) {
    TextList on_path = strchr(word, '/') ? (TextList){0} : disk_find_on_path(pool, word);
    if (on_path.count) return on_path.items[0];
    const char *path = disk_absolute(pool, disk_join(pool, folder, word)),
               *launcher = disk_join(pool, path, "bin/java");
    if (disk_is_executable(launcher)) return launcher;
    return disk_is_executable(path) ? path : NULL;
}

/* A path may hold spaces and no quotes, so the longest start of `spec` that names an executable is taken for one. */
static Status find_command(Pool *pool, const char *spec, const char *folder, TextList *command) {
    TextList words = str_split_quoted(pool, spec);
    for (size_t length = strlen(spec); length; length--) {
        if (spec[length] && spec[length] != ' ') continue;
        const char *executable = find_executable(pool, folder, pool_copy_bytes(pool, spec, length));
        if (!executable) continue;
        str_add(pool, command, executable);
        str_add_all(pool, command, str_split_quoted(pool, spec + length));
        return STATUS_OK;
    }
    if (words.count && (words.items[0] = find_executable(pool, folder, words.items[0]))) {
        *command = words;
        return STATUS_OK;
    }
    return status_report(STATUS_BAD_INPUT,
                         "there is no VM `%s`\nhelp: name %s, a JDK folder or an executable; `spillway vms` lists them",
                         spec, "`builtin`, `builtin:jdk6`, `builtin:jdk7`");
}

/* What the built-in VM is needs no asking. */
static Status open_builtin(Pool *pool, TextList words, Vm *vm) {
    vm->command = jdk_builtin_command(pool);
    if (!vm->command.count) return STATUS_BROKEN;
    const char *model = strchr(words.items[0], ':');
    if (model) STR_ADDF(pool, &vm->command, VM_MODEL_FLAG "%s", model + 1);
    for (size_t i = 1; i < words.count; i++) str_add(pool, &vm->command, words.items[i]);
    vm->probe = (Probe){.name = "Spillway",
                        .version = pool_format(pool, "%d", JDK_BUILTIN_VERSION),
                        .java = JDK_BUILTIN_VERSION,
                        .jvmti = true,
                        .arguments = vm->command};
    return STATUS_OK;
}

static void identify(Pool *pool, Vm *vm) {
    vm->vendor = vendor_identify(vm->probe.name);
    if (!vm->probe.arguments.count) vm->probe.arguments = vm->command;
    FOR_EACH (flag, vm->probe.arguments)
        if (str_starts(*flag, VM_MODEL_FLAG)) STR_ADDF(pool, &vm->names, "builtin:%s", *flag + strlen(VM_MODEL_FLAG));
    vm->permgen = vm->names.count > 0;
    str_add_words(pool, &vm->names, vm->vendor->names);
}

Status vm_open(Pool *pool, const char *spec, const char *folder, Vm *vm) {
    *vm = (Vm){.spec = spec};
    if (!place_library(pool, AGENT_LIBRARY) || !place_library(pool, PROBE_JAR)) return STATUS_BROKEN;
    TextList words = str_split_quoted(pool, spec);
    vm->is_builtin = words.count && str_index(words.items[0], vm_builtin_specs) >= 0;
    Status status = vm->is_builtin ? open_builtin(pool, words, vm) : find_command(pool, spec, folder, &vm->command);
    if (status != STATUS_OK) return status;
    if (!vm->is_builtin) vm->probe = probe_run(pool, vm->command);
    if (!vm->probe.problem) identify(pool, vm);
    return STATUS_OK;
}

void vm_add_collector_flags(Pool *pool, TextList *flags, const Collector *collector) {
    if (collector->unlock) str_add(pool, flags, collector->unlock);
    if (collector->flag) str_add(pool, flags, collector->flag);
}

static bool starts_with_collector(Pool *pool, const Vm *vm, const Collector *collector) {
    const char *chosen = vm_chosen_collector(vm, vm->probe.arguments);
    if (chosen) return str_equal(chosen, collector->name);
    if (collector == vm->vendor->collectors) return true;
    if (collector->last_java && vm->probe.java > collector->last_java) return false;
    TextList command = {0};
    str_add_all(pool, &command, vm->command);
    vm_add_collector_flags(pool, &command, collector);
    return !probe_run(pool, command).problem;
}

const Collector *vm_find_collector(Pool *pool, Vm *vm, const char *name) {
    static Collector absent;
    const Collector *collector = vm->vendor->collectors;
    while (collector->name && !str_equal(collector->name, name)) collector++;
    if (!collector->name) return NULL;
    void **known = table_slot(pool, &vm->collectors, collector->name);
    if (!*known) *known = starts_with_collector(pool, vm, collector) ? (void *)collector : &absent;
    return *known == &absent ? NULL : collector;
}

static const char *last_chosen(const Collector *collectors, TextList flags) {
    const char *chosen = NULL;
    FOR_EACH (flag, flags)
        for (const Collector *collector = collectors; collector->name; collector++)
            if (str_equal(*flag, collector->flag)) chosen = collector->name;
    return chosen;
}

/* Cases are written in HotSpot's flags, which may name a collector that this VM lacks. */
const char *vm_chosen_collector(const Vm *vm, TextList flags) {
    const char *chosen = last_chosen(vm->vendor->collectors, flags);
    return chosen ? chosen : last_chosen(vendor_hotspot_collectors, flags);
}

bool vm_has_region(const Vm *vm, const char *region) {
    if (str_equal(region, "permgen")) return vm->permgen;
    return !str_equal(region, "metaspace") || (!vm->permgen && vm->vendor->limits[LIMIT_METASPACE]);
}
