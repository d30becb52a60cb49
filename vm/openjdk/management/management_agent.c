#include "vm/openjdk/management/management_agent.h"

#include "vm/base/prefix.h"
#include "vm/core/hooks.h"
#include "vm/core/options.h"
#include "vm/loader/boot_lookup.h"

bool management_agent_is_wanted(void) {

    FOR_EACH (property, options.properties)
        if (after_prefix(property->key, "com.sun.management")) return true;
    return false;
}

bool management_agent_start(Thread *t) {
    if (!management_agent_is_wanted()) return true;
    const Class *agent = BOOT_CLASS(t, "jdk/internal/agent/Agent");
    return agent && java_call(t, boot_lookup_method(agent, "startAgent", "()V"), NULL, NULL);
}
