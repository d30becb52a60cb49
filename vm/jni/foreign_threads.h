/* foreign_threads.h: OS threads that a library starts and attaches. Java runs only on the VM's own OS thread, so each
 * of them gets a coroutine as its proxy, and a JNIEnv that hands every call to it. */
#pragma once

#include "vm/core/thread.h"

/* These three are called on the foreign thread. */
JNIEnv *foreign_threads_env(void); /* NULL unless it is attached */
bool foreign_threads_attach(JavaVMAttachArgs arguments, bool daemon);
void foreign_threads_detach(void);

/* Starts proxies for the threads that wait to attach. They ring the poller's doorbell, and whoever hears it calls
 * this. */
void foreign_threads_admit(void);
