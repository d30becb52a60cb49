/* wrap.h: the test VM is the product's objects, linked with --wrap for the functions that CMakeLists.txt lists. */
#pragma once

/* Declares wrapped_NAME, which the VM calls in place of NAME, and real_NAME. */
#define WRAP(name)                                            \
    __typeof__(name) wrapped_##name __asm__("__wrap_" #name); \
    __typeof__(name) real_##name __asm__("__real_" #name)
