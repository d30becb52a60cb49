/* options.h: what the command line asked of the VM, with defaults filled in. */
#pragma once

#include "vm/base/vec.h"

typedef struct {
    char *key, *value;
} Property;

typedef struct {
    char *library; /* a name for -agentlib, a path for -agentpath; -javaagent is the library "instrument" */
    char *options; /* may be NULL */
    bool is_path;
} AgentOption;

typedef struct {
    char *name; /* a class or package, with slashes; "" is the unnamed package */
    bool is_package, enabled;
} AssertionRule;

typedef enum { MEMORY_MODEL_CURRENT, MEMORY_MODEL_JDK7, MEMORY_MODEL_JDK6 } MemoryModel;

typedef struct {
    char *java_home;
    VEC(char *) arguments;    /* as given, for RuntimeMXBean.getInputArguments */
    VEC(Property) properties; /* each -D, and those that the VM makes of other options; a later one wins */
    VEC(AgentOption) agents;
    VEC(char *) boot_class_path;   /* -Xbootclasspath/a, one entry each */
    VEC(Property) module_patches;  /* --patch-module: the module, and one entry of its path */
    VEC(AssertionRule) assertions; /* in order */
    bool user_assertions, system_assertions;
    bool verify_remote, verify_local, enable_preview, helpful_null_messages;
    bool deterministic; /* -XX:SpillwaySeed was given */
    uint64_t seed;
    MemoryModel memory_model;
    size_t stack_bytes;
    int32_t max_trace_depth; /* 0 is unlimited */
    int32_t processors;      /* -XX:ActiveProcessorCount, or 0 */
} Options;

SHARED Options options;

const char *options_property(const char *key); /* NULL if it is not set */
void options_set_property(const char *key, const char *value);
char *options_argument_line(void); /* `arguments` with spaces between; the caller frees it */
int32_t options_processor_count(void);
