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
    void (*on_linked)(Class *klass);
} Builtins;

#define FILE_BUILTINS(id, ...)                           \
    static const Builtins id##_builtins = {__VA_ARGS__}; \
    __attribute__((used, section("builtins"))) static const Builtins *const id##_row = &id##_builtins

/* At file level: BUILTINS(unsafe, "jdk/internal/misc/Unsafe", natives, NULL); A class may have several. */
#define BUILTINS(id, class_name, natives, intrinsics) FILE_BUILTINS(id, class_name, natives, intrinsics, NULL)
/* Calls a function, which must not GC, when this class of the boot loader has been linked. */
#define ON_BOOT_CLASS_LINKED(id, class_name, function) FILE_BUILTINS(id, class_name, NULL, NULL, function)

void builtins_class_linked(Class *klass);
void *builtins_native(const Method *method); /* NULL if there is none */
IntrinsicFunction builtins_intrinsic(const Method *method);
