/* interp_objects.c: handlers for fields, arrays, allocation, casts and monitors. */
#include "vm/classfile/bytecode.h"
#include "vm/core/exception.h"
#include "vm/exec/interp.h"
#include "vm/loader/module_describe.h"
#include "vm/memory/heap.h"
#include "vm/threads/monitor.h"

ALWAYS_INLINE size_t size_of(Storage storage) {
    return storage <= STORAGE_BYTE ? 1 : storage <= STORAGE_SHORT ? 2 : storage == STORAGE_64 ? 8 : 4;
}

ALWAYS_INLINE Value load(const Object *object, size_t offset, Storage storage) {
    return object_load(object, offset, "ZBCSIJL"[storage]);
}

ALWAYS_INLINE void store(Object *object, size_t offset, Storage storage, Value value) {
    object_store(object, offset, "ZBCSIJL"[storage], value);
}

ALWAYS_INLINE Object *statics(const Insn *pc) { return *(Object **)low_to(pc->address); }

ALWAYS_INLINE size_t element_offset(uint32_t index, Storage storage) {
    return ARRAY_HEADER_BYTES + index * size_of(storage);
}

#define FIELD_HANDLERS(unused, kind)                                           \
    HANDLER(GET_FIELD_##kind) {                                                \
        if (unlikely(!R(b).l)) return op_throw_null_pointer(pc, frame, t);     \
        R(a) = load(R(b).l, pc->address, STORAGE_##kind);                      \
        next(pc, frame, t);                                                    \
    }                                                                          \
    HANDLER(PUT_FIELD_##kind) {                                                \
        if (unlikely(!R(b).l)) return op_throw_null_pointer(pc, frame, t);     \
        store(R(b).l, pc->address, STORAGE_##kind, R(a));                      \
        next(pc, frame, t);                                                    \
    }                                                                          \
    HANDLER(GET_STATIC_##kind) {                                               \
        R(a) = load(statics(pc), pc->b, STORAGE_##kind);                       \
        next(pc, frame, t);                                                    \
    }                                                                          \
    HANDLER(PUT_STATIC_##kind) {                                               \
        store(statics(pc), pc->b, STORAGE_##kind, R(a));                       \
        next(pc, frame, t);                                                    \
    }                                                                          \
    HANDLER(GET_ELEMENT_##kind) { get_element(pc, frame, t, STORAGE_##kind); } \
    HANDLER(PUT_ELEMENT_##kind) { put_element(pc, frame, t, STORAGE_##kind); }

ALWAYS_INLINE void get_element(Insn *pc, Frame *frame, Thread *t, Storage storage) {
    const Object *array = R(b).l;
    uint32_t index = R(c).i;
    if (unlikely(!array)) return op_throw_null_pointer(pc, frame, t);
    if (unlikely(index >= (uint32_t)array->length)) return op_throw_bad_index(pc, frame, t);
    R(a) = load(array, element_offset(index, storage), storage);
    next(pc, frame, t);
}

COLD static bool refuse_element(Thread *t, const Object *value) {
    AUTO_FREE char *name = class_external_name(object_class(value));
    return exception_throw(t, EXC_ArrayStoreException, "%s", name);
}

__attribute__((noinline)) static void put_element_after_search(Insn *pc, Frame *frame, Thread *t) {
    save(pc, frame, t);
    bool fits = object_is_instance(R(a).l, object_class(R(b).l)->component) || refuse_element(t, R(a).l);
    if (fits) array_set_ref(R(b).l, R(c).i, R(a).l);
    next_or_unwind(pc, frame, t, fits);
}

ALWAYS_INLINE bool is_known_instance(const Object *object, const Class *klass) {
    return object_class(object)->display[klass->display_slot] == low_from(klass);
}

ALWAYS_INLINE void put_element(Insn *pc, Frame *frame, Thread *t, Storage storage) {
    Object *array = R(b).l;
    uint32_t index = R(c).i;
    Value value = R(a);
    if (unlikely(!array)) return op_throw_null_pointer(pc, frame, t);
    if (unlikely(index >= (uint32_t)array->length)) return op_throw_bad_index(pc, frame, t);
    if (storage == STORAGE_REF && value.l && unlikely(!is_known_instance(value.l, object_class(array)->component)))
        return put_element_after_search(pc, frame, t);
    if (storage == STORAGE_BYTE && object_class(array) != known.byte_array)
        value.i &= 1; /* bastore serves boolean[] too */
    store(array, element_offset(index, storage), storage, value);
    next(pc, frame, t);
}

STORAGE_KINDS(FIELD_HANDLERS, )

HANDLER(ARRAY_LENGTH) {
    if (unlikely(!R(b).l)) return op_throw_null_pointer(pc, frame, t);
    R(a) = INT_VALUE(R(b).l->length);
    next(pc, frame, t);
}

ALWAYS_INLINE void produce(Insn *pc, Frame *frame, Thread *t, Object *object) {
    if (object) R(a).l = object;
    next_or_unwind(pc, frame, t, object);
}

__attribute__((noinline)) static void new_through_gate(Insn *pc, Frame *frame, Thread *t) {
    save(pc, frame, t);
    produce(pc, frame, t, object_new(t, low_to(pc->address)));
}

HANDLER(NEW) {
    Object *object = heap_try_allocate(((const Class *)low_to(pc->address))->instance_bytes);
    if (unlikely(!object)) return new_through_gate(pc, frame, t);
    object->klass = pc->address;
    produce(pc, frame, t, object);
}

__attribute__((noinline)) static void new_array_through_gate(Insn *pc, Frame *frame, Thread *t) {
    save(pc, frame, t);
    produce(pc, frame, t, array_new(t, low_to(pc->address), R(b).i));
}

/* A negative length reads as one too large for the window. */
HANDLER(NEW_ARRAY) {
    Object *array = heap_try_allocate(array_bytes(low_to(pc->address), R(b).i));
    if (unlikely(!array)) return new_array_through_gate(pc, frame, t);
    array->klass = pc->address;
    array->length = R(b).i;
    produce(pc, frame, t, array);
}

__attribute__((noinline)) static Object *new_multi_array(Thread *t, const Class *array_class, const Value *lengths) {
    CodeAttribute code = method_bytecode(frame_method(t->frame));
    Bytecode op;
    bytecode_decode(&code, frame_bci(t->frame), &op);
    for (int32_t i = 0; i < op.extra; i++)
        if (lengths[i].i < 0) return array_new(t, array_class, lengths[i].i);
    return array_new_nested(t, array_class, lengths, op.extra);
}

HANDLER(NEW_MULTI_ARRAY) {
    save(pc, frame, t);
    produce(pc, frame, t, new_multi_array(t, low_to(pc->address), &R(b)));
}

COLD static bool refuse_cast(Thread *t, const Class *from, const Class *to, bool of_receiver) {
    AUTO_FREE char *from_name = class_external_name(from);
    AUTO_FREE char *to_name = class_external_name(to);
    if (of_receiver)
        return exception_throw(t, EXC_IllegalAccessError,
                               "Receiver class %s must be the current class or a subtype of interface %s", from_name,
                               to_name);
    AUTO_FREE char *places = module_describe_classes(from, to);
    return exception_throw(t, EXC_ClassCastException, "class %s cannot be cast to class %s (%s)", from_name, to_name,
                           places);
}

__attribute__((noinline)) static void check_cast_by_search(Insn *pc, Frame *frame, Thread *t) {
    save(pc, frame, t);
    const Class *klass = low_to(pc->address);
    next_or_unwind(pc, frame, t,
                   object_is_instance(R(b).l, klass) ||
                       refuse_cast(t, object_class(R(b).l), klass, pc->a == CAST_OF_RECEIVER));
}

HANDLER(CHECK_CAST) {
    if (R(b).l && unlikely(!is_known_instance(R(b).l, low_to(pc->address)))) return check_cast_by_search(pc, frame, t);
    next(pc, frame, t);
}

__attribute__((noinline)) static void instance_of_by_search(Insn *pc, Frame *frame, Thread *t) {
    R(a) = INT_VALUE(class_is_secondary_subtype(object_class(R(b).l), low_to(pc->address)));
    next(pc, frame, t);
}

HANDLER(INSTANCE_OF) {
    const Class *klass = low_to(pc->address);
    bool known_instance = R(b).l && is_known_instance(R(b).l, klass);
    if (!known_instance && klass->display_slot == DISPLAY_DEPTH && R(b).l) return instance_of_by_search(pc, frame, t);
    R(a) = INT_VALUE(known_instance);
    next(pc, frame, t);
}

__attribute__((noinline)) static void enter_contended(Insn *pc, Frame *frame, Thread *t) {
    save(pc, frame, t);
    monitor_enter(t, R(b).l, frame);
    next_or_unwind(pc, frame, t, !t->exception);
}

HANDLER(MONITOR_ENTER) {
    if (unlikely(!R(b).l)) return op_throw_null_pointer(pc, frame, t);
    if (unlikely(!monitor_try_enter(t, R(b).l, frame))) return enter_contended(pc, frame, t);
    next(pc, frame, t);
}

static bool frame_entered(const Thread *t, const Frame *frame, const Object *object) {
    for (const LockRecord *record = t->locks_top; record-- != t->locks;)
        if (record->frame == frame && record->object == object) return true;
    return false;
}

__attribute__((noinline)) static void exit_contended(Insn *pc, Frame *frame, Thread *t) {
    save(pc, frame, t);
    next_or_unwind(pc, frame, t,
                   (frame_entered(t, frame, R(b).l) && monitor_exit(t, R(b).l)) ||
                       exception_throw_plain(t, EXC_IllegalMonitorStateException));
}

HANDLER(MONITOR_EXIT) {
    if (unlikely(!R(b).l)) return op_throw_null_pointer(pc, frame, t);
    if (unlikely(!holds_monitor(t, frame) || !monitor_try_exit(t, R(b).l))) return exit_contended(pc, frame, t);
    next(pc, frame, t);
}
