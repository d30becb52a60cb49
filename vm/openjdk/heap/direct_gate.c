/* direct_gate.c: the gate of direct memory. The limit is java.nio.Bits's own: reserveMemory calls tryReserveMemory at
 * once, then while references are being processed, then between sleeps, and then throws. So a request is one call of
 * reserveMemory, and an agent's refusal is tryReserveMemory saying no throughout it. */
#include "vm/exec/intercept.h"
#include "vm/loader/boot_lookup.h"
#include "vm/memory/gate.h"
#include "vm/openjdk/builtins.h"

enum { SLEEPING_CALL_SITE = 3, SLEEP_COUNT_LOCAL = 9, MOST_SLEEPS = 9 };

/* A call of reserveMemory that is under way. */
typedef struct Reservation {
    struct Reservation *next;
    Thread *thread;
    bool injected;
    int32_t failed_call_sites, last_bci;
} Reservation;

static Class *bits;
static Method *reserve, *try_reserve;
static Reservation *reservations;

static Reservation **link_to_reservation_of(const Thread *t) {
    Reservation **link = &reservations;
    while ((*link)->thread != t) link = &(*link)->next;
    return link;
}

static void reserve_memory(Thread *t, Handle klass, jlong size, jlong capacity) {
    bool admitted = gate_admits(t, SPILLWAY_REGION_DIRECT, (size_t)capacity);
    if (t->exception) return;
    Reservation reservation = {reservations, t, !admitted, 0, -1};
    reservations = &reservation;
    UNCHECKED(intercept_call_original(t, reserve, ARGUMENTS(LONG_VALUE(size), LONG_VALUE(capacity)), NULL));
    if (reservation.failed_call_sites) t->bookkeeping--;
    *link_to_reservation_of(t) = reservation.next;
}

/* Notes a failed try, and tells whether reserveMemory throws after it. Retrying and making the error are not requests.
 */
static bool gives_up(Thread *t, Reservation *reservation) {
    const Frame *caller = t->frame;
    while (frame_method(caller) != reserve) caller = caller->caller;
    if (!reservation->failed_call_sites) t->bookkeeping++;
    if (frame_bci(caller) != reservation->last_bci) reservation->failed_call_sites++;
    reservation->last_bci = frame_bci(caller);
    return reservation->failed_call_sites == SLEEPING_CALL_SITE &&
           caller->registers[frame_local_register(caller, SLEEP_COUNT_LOCAL)].i >= MOST_SLEEPS;
}

static jboolean try_reserve_memory(Thread *t, Handle klass, jlong size, jlong capacity) {
    Reservation *reservation = *link_to_reservation_of(t);
    Value reserved = {0};
    if (!reservation->injected &&
        !intercept_call_original(t, try_reserve, ARGUMENTS(LONG_VALUE(size), LONG_VALUE(capacity)), &reserved))
        return false;
    if (!reserved.i && gives_up(t, reservation))
        gate_refuse(t, SPILLWAY_REGION_DIRECT, (size_t)capacity, reservation->injected);
    return reserved.i;
}

static int64_t direct_bytes(void) {
    const Object *counter = object_get_ref(class_mirror(bits), BOOT_FIELD(bits, "TOTAL_CAPACITY"));
    return counter ? FIELD(int64_t, counter, BOOT_FIELD(object_class(counter), "value")) : 0;
}

static void install(Class *klass) {
    bits = klass;
    reserve = boot_lookup_method(bits, "reserveMemory", "(JJ)V");
    try_reserve = boot_lookup_method(bits, "tryReserveMemory", "(JJ)Z");
    intercept_method(reserve, reserve_memory);
    intercept_method(try_reserve, try_reserve_memory);
    gate_direct_bytes = direct_bytes;
}

ON_BOOT_CLASS_LINKED(direct_gate, "java/nio/Bits", install);
