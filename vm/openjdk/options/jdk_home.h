/* jdk_home.h: finds the JDK whose class library the VM runs. */
#pragma once

/* The launcher's own JDK; for a program that embeds the VM, JAVA_HOME or the distribution's JDK 17. The caller frees
 * it. NULL, after printing why, if there is no JDK 17. */
char *jdk_home_find(void);
