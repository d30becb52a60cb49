/* management_agent.h: starts the JDK's JMX agent, which any -Dcom.sun.management... property asks for. */
#pragma once

#include "vm/core/thread.h"

bool management_agent_is_wanted(void);
/* Once the class library is up. Does nothing unless the agent is wanted. */
MUST_CHECK bool management_agent_start(Thread *t);
