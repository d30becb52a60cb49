/* breakpoint.c: a list of claims. A case has a handful, so it is searched in order. */
#include "faults/breakpoint.h"

#include "faults/checked.h"
#include "faults/jvm.h"

typedef struct Claim {
    const void *owner;
    jmethodID method;
    jlocation location;
    unsigned roles;
    struct Claim *next;
} Claim;

static Claim *claims;

static bool is_claimed(jmethodID method, jlocation location) {
    for (const Claim *claim = claims; claim; claim = claim->next)
        if (claim->method == method && claim->location == location) return true;
    return false;
}

bool breakpoint_set(const void *owner, jmethodID method, jlocation location, unsigned roles) {
    jvm_lock();
    bool set = is_claimed(method, location) || (*jvmti)->SetBreakpoint(jvmti, method, location) == JVMTI_ERROR_NONE;
    if (set) {
        Claim *claim = checked_malloc(sizeof *claim);
        *claim = (Claim){owner, method, location, roles, claims};
        claims = claim;
    }
    jvm_unlock();
    return set;
}

unsigned breakpoint_roles(const void *owner, jmethodID method, jlocation location) {
    unsigned roles = 0;
    jvm_lock();
    for (const Claim *claim = claims; claim; claim = claim->next)
        if (claim->owner == owner && claim->method == method && claim->location == location) roles |= claim->roles;
    jvm_unlock();
    return roles;
}

bool breakpoint_was_lost(const void *owner) {
    bool lost = false;
    jvm_lock();
    for (const Claim *claim = claims; claim; claim = claim->next)
        lost |=
            claim->owner == owner && (*jvmti)->SetBreakpoint(jvmti, claim->method, claim->location) == JVMTI_ERROR_NONE;
    jvm_unlock();
    return lost;
}

void breakpoint_clear(const void *owner) {
    jvm_lock();
    for (Claim **link = &claims; *link;) {
        Claim *claim = *link;
        if (claim->owner != owner) {
            link = &claim->next;
            continue;
        }
        *link = claim->next;
        if (!is_claimed(claim->method, claim->location))
            (*jvmti)->ClearBreakpoint(jvmti, claim->method, claim->location);
        free(claim);
    }
    jvm_unlock();
}
