/* command_line.h: what the system tells of a fork's command, to `ps`, to ProcessHandle and to a crash report. */
#pragma once

#include <stddef.h>

/* Keeps the words of this process's command that come before `word`. */
void command_line_keep_before(const char *word);

/* Makes the command those words and then these, each ended by NUL. A kernel without PR_SET_MM_MAP keeps the old one. */
void command_line_finish_with(const char *words, size_t bytes);
