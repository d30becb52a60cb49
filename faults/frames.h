/* frames.h: questions about the current thread's stack. None needs the Java heap or more Java stack. */
#pragma once

#include <jansson.h>
#include <jvmti.h>
#include <stdbool.h>

/* The package of the classes that the agent itself defines. */
#define AGENT_PACKAGE "spillway/agent/"

/* Whether neither the JDK nor Spillway supplies this class, or the class of this method. */
bool frames_is_program_class(JNIEnv *jni, jclass class);
bool frames_is_program_method(JNIEnv *jni, jmethodID method);

bool frames_include_program(JNIEnv *jni);
/* For each of these method names, whether it is anywhere on the stack. */
json_t *frames_find(JNIEnv *jni, const json_t *names);
jint frames_depth(void);
/* Adds the thread's name and its innermost frames to an event's fields, and returns them. */
json_t *frames_describe(JNIEnv *jni, json_t *fields);
