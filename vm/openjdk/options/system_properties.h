/* system_properties.h: the system properties that the VM supplies. */
#pragma once

/* Adds them to options.properties, once the command line has been read and before agents look. */
void system_properties_init(void);
