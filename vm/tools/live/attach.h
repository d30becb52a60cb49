/* attach.h: the socket through which jcmd, jstack, jmap and jconsole reach the VM. */
#pragma once

#include "vm/base/base.h"

/* A tool asks for the socket by leaving a file and sending SIGQUIT. False if no tool has asked. */
bool attach_start_if_asked(void);
