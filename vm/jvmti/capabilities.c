/* capabilities.c: what an environment may ask for. Whatever is not listed here is refused. */
#include "vm/exec/probe.h"
#include "vm/jvmti/env.h"

typedef union {
    jvmtiCapabilities named;
    unsigned __int128 bits;
} Capabilities;

static const Capabilities always_available = {{
    .can_tag_objects = 1,
    .can_get_bytecodes = 1,
    .can_get_constant_pool = 1,
    .can_get_synthetic_attribute = 1,
    .can_get_source_file_name = 1,
    .can_get_source_debug_extension = 1,
    .can_get_line_numbers = 1,
    .can_maintain_original_method_order = 1,
    .can_get_owned_monitor_info = 1,
    .can_get_owned_monitor_stack_depth_info = 1,
    .can_get_current_contended_monitor = 1,
    .can_get_monitor_info = 1,
    .can_signal_thread = 1,
    .can_suspend = 1,
    .can_get_current_thread_cpu_time = 1,
    .can_get_thread_cpu_time = 1,
    .can_generate_breakpoint_events = 1,
    .can_generate_exception_events = 1,
    .can_generate_frame_pop_events = 1,
    .can_generate_monitor_events = 1,
    .can_generate_garbage_collection_events = 1,
    .can_generate_object_free_events = 1,
    .can_generate_all_class_hook_events = 1,
    .can_redefine_classes = 1,
    .can_redefine_any_class = 1,
    .can_retransform_classes = 1,
    .can_retransform_any_class = 1,
    .can_generate_early_vmstart = 1,
    .can_generate_resource_exhaustion_heap_events = 1,
    .can_generate_resource_exhaustion_threads_events = 1,
}};

/* These need code that can take a probe at every bytecode, which must be decided before any Java code runs. */
static const Capabilities for_debuggers = {{
    .can_access_local_variables = 1,
    .can_generate_single_step_events = 1,
    .can_generate_method_entry_events = 1,
    .can_generate_method_exit_events = 1,
    .can_generate_field_access_events = 1,
    .can_generate_field_modification_events = 1,
}};

static unsigned __int128 bits_of(const jvmtiCapabilities *named) { return (Capabilities){*named}.bits; }
static jvmtiCapabilities named_by(unsigned __int128 bits) { return (Capabilities){.bits = bits}.named; }

static unsigned __int128 potential(void) {
    return always_available.bits | (env_phase == JVMTI_PHASE_ONLOAD || probe_is_for_debugger ? for_debuggers.bits : 0);
}

jvmtiError jvmti_GetPotentialCapabilities(jvmtiEnv *jvmti, jvmtiCapabilities *capabilities) {
    REQUIRE_ONLOAD_OR_LIVE();
    REQUIRE(capabilities, NULL_POINTER);
    *capabilities = named_by(potential());
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_AddCapabilities(jvmtiEnv *jvmti, const jvmtiCapabilities *wanted) {
    REQUIRE_ONLOAD_OR_LIVE();
    REQUIRE(wanted, NULL_POINTER);
    REQUIRE(!(bits_of(wanted) & ~potential()), NOT_AVAILABLE);
    jvmtiCapabilities *held = &env_of(jvmti)->capabilities;
    *held = named_by(bits_of(held) | bits_of(wanted));
    if (bits_of(wanted) & for_debuggers.bits) probe_is_for_debugger = true;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_RelinquishCapabilities(jvmtiEnv *jvmti, const jvmtiCapabilities *unwanted) {
    REQUIRE_ONLOAD_OR_LIVE();
    REQUIRE(unwanted, NULL_POINTER);
    jvmtiCapabilities *held = &env_of(jvmti)->capabilities;
    *held = named_by(bits_of(held) & ~bits_of(unwanted));
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetCapabilities(jvmtiEnv *jvmti, jvmtiCapabilities *capabilities) {
    REQUIRE(capabilities, NULL_POINTER);
    *capabilities = env_of(jvmti)->capabilities;
    return JVMTI_ERROR_NONE;
}
