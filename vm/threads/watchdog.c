#include "vm/threads/watchdog.h"

#include "vm/base/text_stream.h"
#include "vm/memory/java_string.h"
#include "vm/threads/clock.h"
#include "vm/threads/deadlock.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/thread_status.h"

#include <stdio.h>

/* A loop that sleeps does little work for the real time that it takes. */
enum { WORK_PER_IDLE = 100, THREADS_DESCRIBED = 8 };

static void (*on_stall)(const char *description);
static int64_t work_limit, time_limit;

void watchdog_set(int64_t work, int64_t nanos, void (*stalled)(const char *description)) {
    work_limit = clock_add(clock_work(), work);
    time_limit = clock_add(clock_now(), nanos);
    on_stall = stalled;
}

static const Frame *innermost_program_frame(const Thread *t) {
    FOR_EACH_FRAME (frame, t)
        if (frame_method(frame)->owner->loader != boot_loader && !frame_method(frame)->owner->from_image) return frame;
    return NULL;
}

static void describe_wait(FILE *text, const Thread *t) {
    const Object *awaited = deadlock_awaited_object(t);
    if (!awaited) {
        fputs(t->coroutine->state == COROUTINE_BLOCKED ? "is still waiting" : "is still running", text);
        return;
    }
    AUTO_FREE char *lock = class_external_name(object_class(awaited));
    fprintf(text, "waits %s a %s", thread_status(t) == STATUS_BLOCKED ? "to lock" : "on", lock);
    const Object *holder = deadlock_awaited_owner(t);
    if (!holder) return;
    AUTO_FREE char *name = string_to_text(object_get_ref(holder, known.thread_name));
    fprintf(text, " held by \"%s\"%s", name, java_thread_of(holder) ? "" : " (which has ended)");
}

static void describe_thread(FILE *text, const Thread *t, const Frame *frame) {
    AUTO_FREE char *name = java_thread_name(t);
    AUTO_FREE char *owner = class_external_name(frame_method(frame)->owner);
    fprintf(text, "\"%s\" ", name);
    describe_wait(text, t);
    fprintf(text, " in %s.%s", owner, frame_method(frame)->name->text);
}

static void bark(void) {
    TextStream stream;
    FILE *text = text_stream_open(&stream);
    int described = 0;
    FOR_EACH_THREAD (t) {
        const Frame *frame = innermost_program_frame(t);
        if (!frame || described == THREADS_DESCRIBED) continue;
        if (described++) fputs("; ", text);
        describe_thread(text, t, frame);
    }
    if (!described) fputs("no thread is in the program's own code", text);
    AUTO_FREE char *description = text_stream_close(&stream);
    void (*stalled)(const char *) = on_stall;
    on_stall = NULL;
    stalled(description);
}

void watchdog_check(void) {
    if (unlikely(on_stall) && (clock_work() > work_limit || clock_now() > time_limit)) bark();
}

void watchdog_check_idle(bool for_ever) {
    work_limit = for_ever ? -1 : work_limit - WORK_PER_IDLE;
    watchdog_check();
}
