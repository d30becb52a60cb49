/* compiler.h: turns the register instructions of hot methods into machine code. A program cannot tell: frames, stack
 * depths, requests and the order of threads stay as the interpreter has them. */
#pragma once

#include "vm/core/frame.h"

/* How many calls and loop turns new code runs before it is compiled. */
int32_t compiler_first_heat(void);
/* For a short while nothing gets warmer. In a fork each method's first count would copy a page, mostly for nothing. */
void compiler_hold_off(void);
SHARED uint32_t compiler_hold; /* the calls and loop turns that this has left */
/* Sets the handlers of the code's entry points, and its heat for the next time. Never collects. */
void compiler_compile(Code *code);
int64_t compiler_total_nanos(void); /* spent in compiler_compile, by the VM's clock */
/* Before code changes other than by linking: gives it, and any code that it is inlined in, back to the interpreter. */
void compiler_discard(Code *code);
void compiler_discard_all(void);

/* Runs handlers until the thread is back in this frame. Machine code keeps no register for its caller, so C enters
 * handlers only through here. */
void compiler_run_until(Thread *t, const Frame *entry);
