#include "vm/openjdk/management/management_agent.h"

#include "vm/core/hooks.h"
#include "vm/core/options.h"
#include "vm/loader/boot_lookup.h"

#include <string.h>

bool management_agent_is_wanted(void) {
    static const char prefix[] = "com.sun.management";
    FOR_EACH (property, options.properties)
        if (strncmp(property->key, prefix, strlen(prefix)) == 0) return true;
    return false;
}

bool management_agent_start(Thread *t) {
    if (!management_agent_is_wanted()) return true;
    const Class *agent = BOOT_CLASS(t, "jdk/internal/agent/Agent");
    return agent && java_call(t, boot_lookup_method(agent, "startAgent", "()V"), NULL, NULL);
}
