/* events.h: which events go to which environment, and the calling of their callbacks. */
#pragma once

#include "vm/jni/set_aside.h"
#include "vm/jvmti/env.h"
#include "vm/threads/scheduler.h"

/* The events that some environment wants from some thread. */
SHARED EventSet events_wanted;

/* Sets each member of `listeners` if some event needs it, and clears it if none does. */
void events_update_listeners(void);

/* `t` is NULL for an event that belongs to no thread. */
bool events_are_enabled(const Env *env, const Thread *t, EventSet events);

typedef struct {
    SetAside aside;
    HandleStack handles;
    bool may_throw;
} CallbackScope;

CallbackScope events_begin_callback(Thread *t, bool may_throw);
void events_end_callback(CallbackScope *scope);
/* To the end of the scope, an agent's code may run. An exception that it leaves is dropped unless it `may_throw`. */
#define CALLBACK_SCOPE(t, may_throw) \
    ON_SCOPE_EXIT(events_end_callback) CallbackScope callback_scope = events_begin_callback(t, may_throw)

/* The arguments, which follow the JNIEnv, are evaluated in the callback's scope. */
#define POST_TO(env, t, may_throw, NAME, callback, ...)                                    \
    do {                                                                                   \
        if (!(env)->callbacks.callback || !events_are_enabled(env, t, EVENT(NAME))) break; \
        AS_TOOL_IF(t, (env)->capabilities.can_access_local_variables); /* a debugger */    \
        CALLBACK_SCOPE(t, may_throw);                                                      \
        (env)->callbacks.callback(&(env)->functions, &(t)->jni, ##__VA_ARGS__);            \
    } while (0)
#define POST(t, NAME, callback, ...) \
    FOR_EACH_ENV (each_env) POST_TO(each_env, t, false, NAME, callback, ##__VA_ARGS__)

/* A callback may delete the references that it is given, so each gets its own. */
#define OWN_COPY(handle) env_local(handle_get(handle))
#define THIS_THREAD() env_local(current_thread->object)

void events_post_thread_start(Thread *t);
/* Asks agents to dump their data, as SIGQUIT does. */
void events_post_data_dump(Thread *t);
