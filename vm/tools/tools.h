/* tools.h: connects the diagnostic tools to the rest of the VM. */
#pragma once

void tools_init(void);  /* once the command line has been read, before any Java code runs */
void tools_start(void); /* once the class library works */
