/* builtins.h: the methods of the class library that the VM supplies itself, filed by class. */
#pragma once

#include "vm/exec/intrinsics.h"

/* A JNI function, whose first parameter is a `Thread *` and whose references are Handles. */
typedef struct {
    const char *name, *descriptor;
    void *function;
} Native;

/* Both lists end with a zeroed row, and either may be NULL. A native method whose intrinsic never declines needs no
 * Native. A Native for a method that has bytecode is ignored. */
typedef struct {
    const char *class_name;
    const Native *natives;
    const Intrinsic *intrinsics;
} Builtins;

/* Files a class's builtins when the VM is loaded: BUILTINS(unsafe, "jdk/internal/misc/Unsafe", natives, NULL); */
#define BUILTINS(id, class_name, natives, intrinsics)                        \
    static const Builtins id##_builtins = {class_name, natives, intrinsics}; \
    __attribute__((used, section("builtins"))) static const Builtins *const id##_row = &id##_builtins

void *builtins_native(const Method *method); /* NULL if there is none */
IntrinsicFunction builtins_intrinsic(const Method *method);
