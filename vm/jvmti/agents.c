#include "vm/jvmti/agents.h"

#include "vm/core/options.h"
#include "vm/jni/java_vm.h"
#include "vm/jni/native_lookup.h"
#include "vm/jvmti/events.h"
#include "vm/jvmti/tags.h"

#include <dlfcn.h>
#include <stdio.h>

typedef jint (*AgentEntry)(JavaVM *vm, char *agent_options, void *reserved);
typedef void (*AgentUnload)(JavaVM *vm);

static VEC(AgentUnload) unloaders;

static void *open_library(const AgentOption *agent, const char **error) {
    if (agent->is_path) return upcalls.load_library(agent->library, error);
    AUTO_FREE char *in_jdk = checked_format("%s/lib/lib%s.so", options.java_home, agent->library);
    AUTO_FREE char *on_library_path = checked_format("lib%s.so", agent->library);
    void *library = upcalls.load_library(in_jdk, error);
    return library ? library : upcalls.load_library(on_library_path, error);
}

/* NULL with *error set, for the caller to free. */
static AgentEntry open_agent(const AgentOption *agent, const char *entry_name, char **error) {
    const char *reason;
    void *library = open_library(agent, &reason);
    if (!library) {
        *error = checked_format("Could not find agent library %s %s, with error: %s", agent->library,
                                agent->is_path ? "in absolute path" : "on the library path", reason);
        return NULL;
    }
    AgentEntry entry = (AgentEntry)dlsym(library, entry_name);
    if (!entry) {
        *error = checked_format("Could not find %s function in the agent library: %s", entry_name, agent->library);
        return NULL;
    }
    native_lookup_add_library(library);
    AgentUnload unload = (AgentUnload)dlsym(library, "Agent_OnUnload");
    if (unload) VEC_PUSH(unloaders, unload);
    return entry;
}

bool agents_load(void) {
    java_vm_new_tool_env = env_new;
    FOR_EACH (agent, options.agents) {
        AUTO_FREE char *error = NULL;
        AgentEntry on_load = open_agent(agent, "Agent_OnLoad", &error);
        if (on_load && on_load(java_vm(), agent->options, NULL) != JNI_OK)
            error = checked_format("agent library failed to init: %s", agent->library);
        if (!error) continue;
        printf("Error occurred during initialization of VM\n%s\n", error);
        fflush(stdout);
        return false;
    }
    env_phase = JVMTI_PHASE_PRIMORDIAL;
    return true;
}

jint agents_attach(Thread *t, const char *library, bool is_path, const char *agent_options, char **error) {
    AgentOption agent = {.library = (char *)library, .is_path = is_path};
    AgentEntry on_attach = open_agent(&agent, "Agent_OnAttach", error);
    if (!on_attach) return JNI_ERR;
    CALLBACK_SCOPE(t, false);
    return on_attach(java_vm(), (char *)agent_options, NULL);
}

static void start(Env *env, Thread *t) {
    env->started = true;
    POST_TO(env, t, false, VM_START, VMStart);
}

void agents_vm_start(Thread *t) {
    env_phase = JVMTI_PHASE_START;
    FOR_EACH_ENV (env) {
        if (env->capabilities.can_generate_early_vmstart) start(env, t);
    }
}

void agents_vm_init(Thread *t) {
    FOR_EACH_ENV (env) {
        if (!env->started) start(env, t);
    }
    env_phase = JVMTI_PHASE_LIVE;
    POST(t, VM_INIT, VMInit, THIS_THREAD());
    events_post_thread_start(t);
}

void agents_vm_death(Thread *t) {
    static bool is_dying;
    if (is_dying) return;
    is_dying = true;
    tags_post_frees(t);
    POST(t, VM_DEATH, VMDeath);
    env_phase = JVMTI_PHASE_DEAD;
    FOR_EACH (unload, unloaders) (*unload)(java_vm());
}
