#include "vm/exec/counters.h"

#include "vm/classfile/format_check.h"
#include "vm/core/flags.h"
#include "vm/core/known.h"
#include "vm/core/options.h"
#include "vm/core/revision.h"
#include "vm/exec/counter_plan.h"
#include "vm/exec/ops.h"
#include "vm/loader/class_path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>
#include <zlib.h>

/* A loaded class is counted only if it was defined from these very bytes. */
typedef struct {
    uint32_t length, checksum;
    uint32_t first_of_method[];
} CountedClass;

enum { MAX_CAUSES = 64 };

SpillwayCounter *counters;
static Map counted_by_name;
static Object **latest_fault;

/* The file is mapped twice: where instructions count, and where a pause does not replace it. */
static struct {
    void *working, *spare;
    size_t bytes;
} views;

static void plan_class(Bytes bytes, void *plan) {
    AUTO_FREE char *problem = NULL;
    if (format_check(bytes, &(FormatRules){.preview_enabled = options.enable_preview}, &problem) != FORMAT_OK) return;
    SCRATCH_ARENA(scratch);
    ClassFile file = classfile_index(&scratch, bytes);
    const Symbol *name = symbol_of_bytes(classfile_class_name(&file, file.this_class));
    if (map_get(&counted_by_name, MAP_KEY(name))) return; /* an earlier entry of the path hides this one */
    CountedClass *counted = checked_calloc(1, sizeof *counted + (file.method_count + 1) * sizeof(uint32_t));
    *counted = (CountedClass){bytes.length, crc32(0, bytes.data, bytes.length)};
    counter_plan_add_class(plan, &file, counted->first_of_method);
    map_put(&counted_by_name, MAP_KEY(name), counted);
}

/* The file gets its name only once it is whole. */
static bool create_file(const CounterPlan *plan) {
    SpillwayCountersHeader header = {plan->counters.count, plan->texts.count};
    struct iovec parts[] = {{&header, sizeof header},
                            {plan->counters.items, plan->counters.count * sizeof(SpillwayCounter)},
                            {plan->texts.items, plan->texts.count}};
    size_t bytes = parts[0].iov_len + parts[1].iov_len + parts[2].iov_len;
    AUTO_FREE char *draft = checked_format("%s/XXXXXX", FLAG_TEXT(SpillwayCountersFolder));
    int file = mkostemp(draft, O_CLOEXEC);
    if (file < 0) return false;
    errno = ENOSPC; /* the cause of a short write */
    char *mapping = writev(file, parts, COUNT_OF(parts)) == (ssize_t)bytes
                        ? mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                        : MAP_FAILED;
    close(file);
    AUTO_FREE char *path = checked_format("%s" SPILLWAY_COUNTERS_SUFFIX, draft);
    if (mapping == MAP_FAILED || rename(draft, path) != 0) return false;
    views.working = mapping;
    views.spare = mremap(mapping, 0, bytes, MREMAP_MAYMOVE);
    views.bytes = bytes;
    if (views.spare == MAP_FAILED) return false;
    counters = (SpillwayCounter *)(mapping + sizeof header);
    return true;
}

bool counters_open(void) {
    if (!FLAG_TEXT(SpillwayCountersFolder)) return true;
    ON_SCOPE_EXIT(counter_plan_free) CounterPlan plan = {0};
    AUTO_FREE char *path = checked_strdup(FLAG_TEXT(SpillwayCountedPath) ? FLAG_TEXT(SpillwayCountedPath) : "");
    for (char *rest = path, *entry; (entry = strsep(&rest, ":"));) class_path_visit(entry, plan_class, &plan);
    latest_fault = roots_add(&weak_roots, NULL);
    if (create_file(&plan)) return true;
    printf("Error occurred during initialization of VM\nCannot write counters in %s: %s\n",
           FLAG_TEXT(SpillwayCountersFolder), strerror(errno));
    return false;
}

bool counters_pause(bool paused) {
    if (!counters) return true;
    if (!paused) return mremap(views.spare, 0, views.bytes, MREMAP_MAYMOVE | MREMAP_FIXED, views.working) != MAP_FAILED;
    if (mmap(views.working, views.bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) ==
        MAP_FAILED)
        return false;
    memcpy(views.working, views.spare, views.bytes);
    return true;
}

MethodCounters counters_of(const Method *method) {
    Class *klass = method->owner;
    const CountedClass *counted = map_get(&counted_by_name, MAP_KEY(klass->name));
    if (!counted || method_is_obsolete(method) || counted->length != klass->file.length) return (MethodCounters){0};
    if (!klass->is_counted && counted->checksum != crc32(0, klass->file.bytes, klass->file.length))
        return (MethodCounters){0};
    klass->is_counted = true;
    const uint32_t *first = &counted->first_of_method[method - klass->methods];
    return (MethodCounters){counters + first[0], counters + first[1]};
}

SpillwayCounter *counters_find(MethodCounters method, SpillwayCounterKind kind, uint32_t bci, uint32_t target) {
    SpillwayCounter *counter = method.first;
    for (SpillwayCounter *end = method.end; counter < end;) {
        SpillwayCounter *middle = counter + (end - counter) / 2;
        if (middle->bci < bci)
            counter = middle + 1;
        else
            end = middle;
    }
    for (; counter < method.end && counter->bci == bci; counter++)
        if (counter->kind == kind && counter->target == target) return counter;
    return NULL;
}

/* A fault that an agent raises on entry to a method belongs to the call. */
static void count_fault_site(const Thread *t, bool overflowed) {
    FOR_EACH_FRAME (frame, t) {
        if (frame_info(frame)->op == R_PROBE) continue;
        MethodCounters method = counters_of(frame_method(frame));
        SpillwayCounter *site = counters_find(method, SPILLWAY_COUNT_CALL, frame_bci(frame), 0);
        if (!site && !overflowed) site = counters_find(method, SPILLWAY_COUNT_ALLOCATION, frame_bci(frame), 0);
        if (site) site->count++;
        if (method.first != method.end) return;
    }
}

void counters_note_throw(Thread *t) {
    bool overflowed = object_is_instance(t->exception, known.StackOverflowError);
    if (!t->was_refused || t->bookkeeping || !(overflowed || object_is_instance(t->exception, known.OutOfMemoryError)))
        return;
    t->was_refused = false;
    roots_store(&weak_roots, latest_fault, t->exception);
    count_fault_site(t, overflowed);
}

/* A throwable with no cause is its own. */
static bool comes_of_latest_fault(const Object *throwable) {
    const Object *outer = NULL;
    for (int i = 0; i < MAX_CAUSES && throwable && throwable != outer; i++) {
        if (throwable == *latest_fault) return true;
        outer = throwable;
        throwable = object_get_ref(throwable, known.throwable_cause);
    }
    return false;
}

void counters_note_catch(const Thread *t, uint32_t handler_bci) {
    SpillwayCounterKind kind =
        comes_of_latest_fault(t->exception) ? SPILLWAY_COUNT_FAULTED_HANDLER : SPILLWAY_COUNT_HANDLER;
    SpillwayCounter *counter = counters_find(counters_of(frame_method(t->frame)), kind, handler_bci, 0);
    if (counter) counter->count++;
}
