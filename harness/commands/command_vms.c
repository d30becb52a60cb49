/* command_vms.c: `spillway vms`, which runs each installed JVM to see what it can do. */
#include "harness/commands/command.h"
#include "harness/jvm/jdk.h"
#include "harness/jvm/vm.h"
#include "harness/support/interrupt.h"
#include "harness/support/str.h"

static const Option options[] = {
    {"vm", "VM", "describe this VM, and not those installed; repeatable", 0},
    {0},
};

static TextList find_installed(Pool *pool) {
    TextList specs = {0}, homes = jdk_find_all(pool);
    str_add_words(pool, &specs, vm_builtin_specs);
    FOR_EACH (home, homes) {
        str_add(pool, &specs, *home);
        if (disk_exists(disk_join(pool, *home, "lib/zero/libjvm.so"))) STR_ADDF(pool, &specs, "%s -zero", *home);
    }
    return specs;
}

static const char *describe_collectors(Pool *pool, Vm *vm) {
    TextList names = {0};
    for (const Collector *collector = vm->vendor->collectors; collector->name; collector++)
        if (vm_find_collector(pool, vm, collector->name)) str_add(pool, &names, collector->name);
    return text_join(pool, names, ", ");
}

static const char *describe_regions(Pool *pool, const Vm *vm) {
    TextList names = {0};
    for (const char *const *region = vocabulary_regions; *region; region++)
        if (vm_has_region(vm, *region)) str_add(pool, &names, *region);
    return text_join(pool, names, ", ");
}

static const char *describe_faults(const Vm *vm) {
    if (!vm->probe.jvmti) return "none: with no JVMTI, regions rest on the message alone";
    return vm->vendor->refuses_requests ? "exhaust, fail" : "exhaust";
}

static void show(Pool *pool, const char *label, const char *text) {
    printf("  %-12s%s\n", label, text_as(pool, text, TEXT_LINE));
}

static void describe(Pool *pool, Vm *vm) {
    puts(text_as(pool, vm->spec, TEXT_LINE));
    if (vm->probe.problem) {
        show(pool, "broken:", pool_format(pool, "it %s", vm->probe.problem));
        return;
    }
    show(
        pool, "java:",
        pool_format(pool, "%s, %s%s", vm->probe.version, vm->vendor->title, vm->vendor->untested ? " (untested)" : ""));
    show(pool, "collectors:", describe_collectors(pool, vm));
    show(pool, "regions:", describe_regions(pool, vm));
    show(pool, "faults:", describe_faults(vm));
    fflush(stdout);
}

static Status list(const Arguments *arguments) {
    Pool *pool = arguments->pool;
    TextList specs = command_values(arguments, "vm");
    if (!specs.count) specs = find_installed(pool);
    interrupt_catch();
    Status worst = STATUS_OK;
    FOR_EACH (spec, specs) {
        Vm vm;
        Status status = vm_open(pool, *spec, ".", &vm);
        if (interrupt_signal()) break;
        if (status == STATUS_OK) describe(pool, &vm);
        if (status > worst) worst = status;
    }
    return worst;
}

const Command command_vms = {
    .name = "vms",
    .operands = "",
    .summary = "List the JVMs that are installed, and what each can do",
    .examples = "spillway vms\n"
                "spillway vms --vm ~/jdk/build/images/jdk\n",
    .options = options,
    .run = list,
};
