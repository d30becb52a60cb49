/* base.h: attributes, small arithmetic and checked C memory, for every part of the VM. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MUST_CHECK __attribute__((warn_unused_result))
#define EXPORT __attribute__((visibility("default")))
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define COLD __attribute__((cold, noinline))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, format_index + 1)))
#define ON_SCOPE_EXIT(function) __attribute__((cleanup(function), unused))
/* Declares a VM global so that other files reach it without the GOT. */
#define SHARED extern __attribute__((visibility("hidden")))
#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
/* For a MUST_CHECK call whose failure is found later, as a pending exception. */
#define UNCHECKED(call) ((void)!(call))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define ALIGN_UP(value, power_of_two) (((value) + (power_of_two)-1) & ~((__typeof__(value))(power_of_two)-1))
#define ALIGN_DOWN(value, power_of_two) ((value) & ~((__typeof__(value))(power_of_two)-1))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)
#define GIB ((size_t)1 << 30)
#define PAGE_BYTES (4 * KIB)
#define HUGE_PAGE_BYTES (2 * MIB)
/* 2^64 divided by it: a multiplier that spreads a number over the high bits. */
#define GOLDEN_RATIO UINT64_C(0x9E3779B97F4A7C15)

/* A broken VM invariant: reports it and aborts. */
_Noreturn void fatal(const char *format, ...) PRINTF_LIKE(1);
/* The system refused the VM's own memory, which no Java program can recover from: reports it and exits 1.
 * `bytes` is 0 if it is not known. */
_Noreturn void fatal_out_of_memory(const char *purpose, size_t bytes);
/* Makes that end by SIGKILL instead, for a parent that must tell it from an exit of the program's. */
SHARED bool fatal_out_of_memory_kills;
/* The same, if the call that has just failed did so for want of memory; the caller deals with other causes. */
void fatal_if_out_of_memory(const char *purpose, size_t bytes);

/* The VM's own C memory. These never return NULL. */
void *checked_calloc(size_t count, size_t size);
void *checked_realloc(void *block, size_t bytes);
char *checked_strdup(const char *text);
char *checked_format(const char *format, ...) PRINTF_LIKE(1);
char *checked_format_list(const char *format, va_list arguments);

void free_pointee(void *pointer_variable);
/* `AUTO_FREE char *text = checked_format(...)` is freed on every path out of its scope. */
#define AUTO_FREE ON_SCOPE_EXIT(free_pointee)
