#include "vm/exec/intrinsics.h"

#include "vm/exec/probe.h"

IntrinsicFunction (*intrinsic_of)(const Method *method);
IntrinsicFunction intrinsic_functions[MAX_INTRINSICS];

uint16_t intrinsic_number(const Method *method) {
    if (method->owner->loader != boot_loader || probe_needs_frame(method)) return 0;
    IntrinsicFunction function = intrinsic_of(method);
    if (!function) return 0;
    uint16_t number = 1;
    while (intrinsic_functions[number] && intrinsic_functions[number] != function) number++;
    intrinsic_functions[number] = function;
    return number;
}
