/* specifics.h: the values of pthread keys, kept for each Java thread instead of for the one OS thread. */
#pragma once

#include "vm/core/thread.h"

#include <pthread.h>

/* A key has been created, or with a NULL destructor deleted. */
void specifics_declare(pthread_key_t key, void (*destructor)(void *));
void *specifics_get(const Thread *t, pthread_key_t key);
void specifics_set(Thread *t, pthread_key_t key, const void *value);
/* Runs the destructors of a thread that ends. */
void specifics_destroy(Thread *t);
