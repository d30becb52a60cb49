#include "vm/exec/intrinsics.h"

#include "vm/exec/probe.h"

IntrinsicFunction (*intrinsic_of)(const Method *method);
IntrinsicFunction intrinsic_functions[MAX_INTRINSICS];

uint16_t intrinsic_number(const Method *method) {
    /* A debugger must be able to step through bytecode, but some native methods are nothing but their intrinsic. */
    if (method->owner->loader != boot_loader || (probe_every_call() && !(method->access & ACC_NATIVE))) return 0;
    IntrinsicFunction function = intrinsic_of(method);
    if (!function) return 0;
    uint16_t number = 1;
    while (intrinsic_functions[number] && intrinsic_functions[number] != function) number++;
    intrinsic_functions[number] = function;
    return number;
}
