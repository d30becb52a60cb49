/* counted_exit.c: linked into each program and library of a gcov build. gcov writes its counts only at `exit`, which
 * the forks of a sweep never reach, so here `_exit` has every loaded part write its own first. */
#include <stdlib.h>

void write_counts(void) __asm__("__gcov_dump");
_Noreturn void counted_exit(int status) __asm__("__wrap__exit");

__attribute__((constructor)) static void register_writer(void) { at_quick_exit(write_counts); }

void counted_exit(int status) { quick_exit(status); }
