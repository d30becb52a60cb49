/* breakpoint.h: JVMTI allows one breakpoint at a place; this lets several owners share it, each for its own reasons. */
#pragma once

#include <jvmti.h>
#include <stdbool.h>

/* `roles` is a set of bits that mean something to the owner. Returns false if the JVM refuses the place. */
bool breakpoint_set(const void *owner, jmethodID method, jlocation location, unsigned roles);
/* The owner's roles at this place; 0 if it has none. */
unsigned breakpoint_roles(const void *owner, jmethodID method, jlocation location);
/* Redefining a class removes its breakpoints unannounced. Only for an owner whose classes are never unloaded. */
bool breakpoint_was_lost(const void *owner);
#define BREAKPOINT_LOST "another agent redefined a class of the JDK that Spillway watches, so an error could go unseen"
/* Removes all of the owner's, so that the JVM may compile those methods again. */
void breakpoint_clear(const void *owner);
