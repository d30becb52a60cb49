#include "vm/memory/mark.h"

#include "vm/base/vec.h"
#include "vm/core/flags.h"
#include "vm/core/thread.h"
#include "vm/memory/object_scan.h"
#include "vm/memory/weak.h"

uint64_t *mark_words;

/* Marked, and not yet scanned. */
static VEC(HeapRef) grey_objects;
static VEC(Loader *) grey_loaders;

/* Objects wait in a short queue before they are scanned, which gives their memory time to arrive. */
enum { QUEUE_LENGTH = 8, KEPT_GREY_CAPACITY = 64 * KIB };

ALWAYS_INLINE void mark(HeapRef ref) {
    if (!ref || mark_is_set(ref)) return;
    mark_words[ref >> 6] |= mark_bit(ref);
    VEC_PUSH(grey_objects, ref);
}

ALWAYS_INLINE void mark_field(HeapRef *field, void *unused) { mark(*field); }
static void mark_root(Object **root, void *unused) { mark(ref_encode(*root)); }

ALWAYS_INLINE void mark_loader(Loader *loader) {
    if (likely(loader->marked)) return;
    loader->marked = true;
    VEC_PUSH(grey_loaders, loader);
}

static void mark_special(Object *object, Layout layout) {
    if (layout == LAYOUT_REFERENCE) weak_discover(object);
    if (layout == LAYOUT_MIRROR && mirror_class(object)) mark_loader(mirror_class(object)->holder);
    if (layout == LAYOUT_CLASS_LOADER && class_loader_peek(object)) mark_loader(class_loader_peek(object));
}

ALWAYS_INLINE void mark_range(HeapRef first, HeapRef last) {
    uint64_t *word = &mark_words[first >> 6], *last_word = &mark_words[last >> 6], bits = ~(mark_bit(first) - 1);
    for (; word < last_word; bits = ~(uint64_t)0) *word++ |= bits;
    *word |= bits & ((mark_bit(last) << 1) - 1);
}

ALWAYS_INLINE void scan(Object *object) {
    const Class *klass = object_class(object);
    mark_range(ref_encode(object), ref_encode(object) + (HeapRef)(object_bytes(object) / OBJECT_ALIGNMENT) - 1);
    mark_loader(klass->holder);
    if (unlikely(klass->layout > LAYOUT_INSTANCE && klass->layout < LAYOUT_PRIMITIVE_ARRAY))
        mark_special(object, klass->layout);
    object_scan(object, NULL, mark_field, NULL);
}

static void scan_grey_objects(void) {
    Object *queue[QUEUE_LENGTH];
    for (size_t head = 0, tail = 0;;) {
        while (grey_objects.count && tail - head < QUEUE_LENGTH) {
            Object *object = ref_decode(VEC_POP(grey_objects));
            __builtin_prefetch(&object->klass);
            queue[tail++ % QUEUE_LENGTH] = object;
        }
        if (head == tail) return;
        scan(queue[head++ % QUEUE_LENGTH]);
    }
}

static void finish(void) {
    scan_grey_objects();
    while (grey_loaders.count) {
        roots_visit(&VEC_POP(grey_loaders)->roots, mark_root, NULL);
        scan_grey_objects();
    }
}

static Object *survivor(Object *object) { return mark_is_set(ref_encode(object)) ? object : NULL; }

static Object *keep(Object *object) {
    mark(ref_encode(object));
    return object;
}

void mark_visit_roots(RootVisitor visit, void *context) {
    FOR_EACH_THREAD (t) thread_visit_roots(t, visit, context);
    visit(&weak_pending_list, context);
    roots_visit(&strong_roots, visit, context);
    for (Loader *loader = loaders; loader; loader = loader->next)
        if (loader->marked) roots_visit(&loader->roots, visit, context);
}

void mark_live_objects(bool clear_soft_references) {
    static const Tracer tracer = {survivor, keep, finish};
    if (!mark_words) mark_words = spaces_side_table(sizeof *mark_words);
    for (Loader *loader = loaders; loader; loader = loader->next)
        loader->marked = loader->permanent || !FLAG(ClassUnloading);
    weak_begin(&tracer, clear_soft_references);
    mark_visit_roots(mark_root, NULL);
    FOR_EACH_THREAD (t)
        FOR_EACH_FRAME (frame, t) mark_loader(frame_method(frame)->owner->holder);
    finish();
    weak_settle();
    if (grey_objects.capacity > KEPT_GREY_CAPACITY) VEC_FREE(grey_objects);
}
